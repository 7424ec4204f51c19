"""What makes `roadlens check` pass or fail, and its outputs for CI."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest
import xmlschema

import schemas
from command import FIXTURES, SAMPLE_TOWN, roadlens
from xodr import document, lane, linked, road, section


def gap(number, y, size=1):
    """Two linked roads that end `size` metres apart, which is an error."""
    first = road(number, [0, y, 0], 50, section(0, lane(-1, linked(after=-1))), after=(number + 1, "start"))
    second = road(number + 1, [50 + size, y, 0], 50, section(0, lane(-1, linked(-1))), before=(number, "end"))
    return f"\n{first}\n{second}"


SOUND = document(gap(1, 0, size=0))
FAULTY = document(gap(1, 0))
NARROW = '[[threshold]]\nname = "narrow"\nwhere = "drivable and min_width < 4.5"\n'


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def put(tmp_path):
    def put(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return put


def findings(*arguments, status):
    return json.loads(roadlens("check", *arguments, "--json", status=status).stdout)["findings"]


def errors(*arguments, status=1):
    return [it for it in findings(*arguments, status=status) if it["severity"] == "error"]


def baseline(put, *arguments):
    return "--baseline", put("known.json", roadlens("check", *arguments, "--json", status=1).stdout)


@pytest.mark.parametrize(
    "later",
    [
        FAULTY.replace("<road ", "\n\n   <road "),
        document(gap(5, 100, size=0), gap(1, 0)),
        document(gap(71, 0)),
        document(gap(1, 0, size=1.1)),
    ],
    ids=["moved lines", "a new road", "new ids", "a little larger"],
)
def test_a_known_finding_stays_known(put, later):
    known = baseline(put, put("map.xodr", FAULTY))
    assert errors(put("map.xodr", later), *known, status=0) == []
    assert errors(put("renamed.xodr", later), *known, status=0) == []


def test_the_same_fault_elsewhere_is_new(put):
    known = baseline(put, put("map.xodr", FAULTY))
    found = errors(put("map.xodr", document(gap(1, 0), gap(3, 100))), *known)
    assert {round(it["position"][1], -2) for it in found} == {100}


def test_a_baseline_excuses_only_the_map_that_had_the_finding(put):
    known = baseline(put, put("a.xodr", FAULTY), put("b.xodr", SOUND))
    assert {it["file"] for it in errors("a.xodr", put("b.xodr", FAULTY), *known)} == {"b.xodr"}
    assert errors("b.xodr", *known)


def test_a_finding_that_has_become_graver_is_new(put):
    put("roadlens.toml", NARROW + 'severity = "warning"')
    known = baseline(put, put("map.xodr", SOUND), "--fail-on", "warning")
    put("roadlens.toml", NARROW)
    assert len(errors("map.xodr", *known)) == 2


@pytest.mark.parametrize("text", ["", "{}", "map.xodr:1:1: error: a gap", '{"changes": []}'])
def test_another_file_is_no_baseline(put, text):
    done = roadlens("check", put("map.xodr", SOUND), "--baseline", put("known.json", text), status=2)
    assert "known.json: it is not what `roadlens check --json` prints" in done.stderr


@pytest.mark.parametrize("severity", ["error", "warning", "note"])
def test_fail_on_names_the_least_severity_that_fails(put, severity):
    order, town = ["error", "warning", "note"], put("map.xodr", SOUND)
    others = {it["rule"] for it in findings(town, status=0)}
    put("roadlens.toml", f'ignore = {json.dumps(list(others))}\nfail-on = "note"\n{NARROW}severity = "{severity}"')
    roadlens("check", town, status=1)
    for least in order:
        roadlens("check", town, "--fail-on", least, status=int(order.index(severity) <= order.index(least)))


def test_settings_ignore_rules_and_change_severities(put):
    town = put("maps/map.xodr", FAULTY)
    rules = sorted({it["rule"] for it in errors(town)})
    put("roadlens.toml", f"ignore = {json.dumps(rules)}")
    assert errors(town, status=0) == []
    assert {it["rule"] for it in errors(town, "--enable", rules[0])} == {rules[0]}
    assert errors(town, "--config", put("other.toml", ""))
    put("maps/roadlens.toml", "[severity]\n" + "".join(f'"{rule}" = "note"\n' for rule in rules))
    assert {it["severity"] for it in findings(town, status=0) if it["rule"] in rules} == {"note"}


def test_settings_are_read_as_people_type_them(put):
    """TOML takes a key with dots and no quotes for nested tables."""
    rule = "continuity.curvature"
    put("roadlens.toml", f'\ufefffail_on = "Warning"\r\n[severity]\r\n{rule} = "WARNING"\r\n')
    found = findings(put("map.xodr", SAMPLE_TOWN.read_text()), status=1)
    assert {it["severity"] for it in found if it["rule"] == rule} == {"warning"}


def test_curvature_jumps_are_opt_in():
    def has_jumps(*options):
        return any(it["rule"] == "continuity.curvature" for it in findings(SAMPLE_TOWN, *options, status=0))

    assert [has_jumps(), has_jumps("--enable", "continuity.curvature")] == [False, True]


def test_a_threshold_gives_a_finding_for_each_row(put):
    put("roadlens.toml", NARROW + 'message = "trucks need 4.5 m"')
    found = [(it["rule"], it["item"], it["line"], it["message"]) for it in errors(put("map.xodr", SOUND))]
    message = "lane {}/0/-1 has drivable true, min_width 4: trucks need 4.5 m"
    assert found == [("team:narrow", f"{it}/0/-1", it + 1, message.format(it)) for it in (1, 2)]
    roadlens("check", "map.xodr", "--ignore", "narrow")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nignored = []", "line 2: unknown field `ignored`"),
        ('ignore = ["road.typo"]', 'there is no rule "road.typo"'),
        ('fail-on = "fatal"', '"fatal"'),
        ('profile = "apollo"', "expected autoware"),
        ("version = 2\nnovelty = true", "a newer Roadlens"),
        ('[[threshold]]\nname = "a"\nwhere = "width < 3"', 'threshold a: the table of lanes has no column "width"'),
        ('[[threshold]]\nname = "a b"\nwhere = "drivable"', 'called "a b"'),
        (NARROW + NARROW, 'two thresholds are called "narrow"'),
    ],
)
def test_faulty_settings_are_explained(put, text, cause):
    put("roadlens.toml", text)
    error = roadlens("check", put("map.xodr", SOUND), status=2).stderr
    assert "roadlens.toml: " in error
    assert cause in error


def test_a_profile_is_refused_for_another_format_only_as_an_option(put):
    assert "is for" in roadlens("check", put("map.xodr", SOUND), "--profile", "autoware", status=2).stderr
    put("roadlens.toml", 'profile = "autoware"')
    roadlens("check", "map.xodr")
    found = findings(put("fork.osm", (FIXTURES / "fork.osm").read_text()), status=1)
    assert any(it["rule"].startswith("autoware:") for it in found)


def test_every_rule_is_explained_by_the_manual():
    rules = json.loads(roadlens("rules", "--json").stdout)["rules"]
    assert len({it["id"] for it in rules}) == len(rules) == len(roadlens("rules").stdout.splitlines())
    assert [it["id"] for it in rules if it["description"] in ("", it["title"])] == []
    assert [it["id"] for it in rules if not re.search("error|warning|note", it["severity"])] == []
    assert [it["id"] for it in rules if it["opt_in"]] == ["continuity.curvature"]


def test_a_rule_or_a_family_can_be_asked_for():
    family = json.loads(roadlens("rules", "lane.bordersharing", "--json").stdout)["rules"]
    assert {it["id"].rsplit("-", 1)[0] for it in family} == {"autoware:Lane.BorderSharing"}
    assert "severity" in roadlens("rules", "topology.dead-end").stdout
    assert 'no rule "typo"' in roadlens("rules", "typo", status=2).stderr


@pytest.fixture
def deliveries(put):
    """A sound map, a faulty one, one with awkward text, and one that cannot be read."""
    put("roadlens.toml", NARROW + 'severity = "warning"')
    awkward = "<OpenDRIVE><road id='&lt;a&gt;&amp;\"{0}]]>&#10;\x9b'/></OpenDRIVE>"
    texts = {"sound.xodr": SOUND, "faulty.xodr": FAULTY, "a & ü#.xodr": awkward, "broken.xodr": "<OpenDRIVE>\n<road"}
    return [put(name, text) for name, text in texts.items()]


def test_sarif_meets_its_schema_and_has_every_finding(deliveries):
    log = json.loads(roadlens("check", *deliveries, "--format", "sarif", status=2).stdout)
    jsonschema.validate(log, json.loads(schemas.fetched(*schemas.SARIF).read_text(encoding="utf-8")))
    (run,) = log["runs"]
    listed = []
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        uri = place["artifactLocation"]["uri"]
        assert re.fullmatch(r"[\w.%-]+", uri, re.ASCII)
        listed.append((unquote(uri), place["region"]["startLine"], result["ruleId"], result["level"]))
    assert listed == [(it["file"], it["line"], it["rule"], it["severity"]) for it in findings(*deliveries, status=2)]
    assert {rule["id"] for rule in run["tool"]["driver"]["rules"]} == {it[2] for it in listed}


def test_a_fingerprint_stays_when_lines_move(put):
    def fingerprints(text):
        log = json.loads(roadlens("check", put("map.xodr", text), "--format", "sarif", status=1).stdout)
        return [result["partialFingerprints"] for result in log["runs"][0]["results"]]

    assert fingerprints(FAULTY) == fingerprints(FAULTY.replace("<road ", "\n<road "))


@pytest.mark.parametrize(("least", "sound_fails"), [("error", False), ("warning", True)])
def test_junit_meets_its_schema_and_fails_as_the_command_does(deliveries, least, sound_fails):
    text = roadlens("check", *deliveries, "--format", "junit", "--fail-on", least, status=2).stdout
    xmlschema.validate(text, schemas.fetched(*schemas.JUNIT))
    suites = ElementTree.fromstring(text)
    assert [suite.get("name") for suite in suites] == deliveries
    assert [suite.get("failures") != "0" for suite in suites] == [sound_fails, True, True, True]
    for suite in suites:
        assert [int(suite.get(key)) for key in ("tests", "failures")] == [len(suite), len(suite.findall("*/failure"))]
