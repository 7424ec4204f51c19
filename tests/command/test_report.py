"""The reports that `check` and `diff` write for a map's maker."""

import base64
import csv
import gzip
import re
import subprocess
from xml.sax.saxutils import escape

import pytest
from lxml import html
from pyproj import Transformer

from command import BINARY, roadlens
from xodr import document, lane, road, section

MARKUP = '"></li></script><img src=x onerror=alert(1)><!--'
FORMULA = "=HYPERLINK(A1)"
PROJECTION = "+proj=tmerc +lat_0=48 +lon_0=11 +datum=WGS84"


def town(width, names=(1, 2)):
    """Road n starts at y = 100 n, and stands on line n + 1."""
    lanes = section(0, lane(-1, width=f'a="{width}" b="0"'))
    roads = [road(escape(str(it), {'"': "&quot;"}), [0, 100 * at, 0], 50, lanes) for at, it in enumerate(names, 1)]
    header = f'revMinor="8"><geoReference>{PROJECTION}</geoReference></header>'
    return document(*(f"\n{it}" for it in roads)).replace('revMinor="8"/>', header)


@pytest.fixture(params=["check", "diff"])
def report(request, tmp_path):
    """Each verb has one entry for each road, whose lane has become narrow."""

    def report(name, *options, names=(1, 2), status=1):
        old, new = tmp_path / "old.xodr", tmp_path / "<b>new.xodr"
        old.write_text(town(4, names))
        new.write_text(town(3, names))
        rule = '[[threshold]]\nname = "narrow"\nwhere = "min_width < 3.5"'
        (tmp_path / "roadlens.toml").write_text(f'ignore = ["topology.dead-end", "topology.island"]\n{rule}')
        maps = [new] if request.param == "check" else [old, new]
        done = roadlens(request.param, *maps, "-o", tmp_path / name, *options, status=status)
        return None if status == 2 else read(tmp_path / name), done.stderr

    return report


def read(path):
    if path.suffix == ".html":
        # A browser reads on after the end tags of the saved page, where libxml2 stops.
        return html.fromstring(re.sub("</(body|html)>", "", path.read_text(encoding="utf-8")))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows, **dialect):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_a_row_has_its_place_on_earth_and_its_source(report):
    rows, _ = report("report.csv")
    to_earth = Transformer.from_crs(PROJECTION, "EPSG:4326")
    assert [(row["item"], row["line"]) for row in rows] == [("1/0/-1", "2"), ("2/0/-1", "3")]
    for row, y in zip(rows, (100, 200), strict=True):
        assert y - 4 <= float(row["y"]) <= y
        place = to_earth.transform(float(row["x"]), float(row["y"]))
        assert (float(row["lat"]), float(row["lon"])) == pytest.approx(place, abs=1e-7)
        assert row["source"].startswith('<lane id="-1"')


def test_an_entry_has_a_picture_and_the_page_has_the_map(report):
    page, _ = report("report.html")
    entries = page.xpath('//*[@id="report"]//li')
    assert [(len(it.xpath("svg[path]")), "Lat, lon" in it.text_content()) for it in entries] == [(1, True)] * 2
    assert page.get_element_by_id("parcel").text


def test_text_from_a_map_or_a_comment_stays_text(report, tmp_path):
    names = MARKUP, FORMULA
    rows, _ = report("report.csv", names=names)
    assert rows[1]["item"] == f"'{FORMULA}/0/-1"
    comments = write(tmp_path / "notes.csv", [row | {"comment": it} for row, it in zip(rows, names, strict=True)])
    rows, _ = report("report.csv", "--comments", comments, names=names)
    assert [row["comment"] for row in rows] == [MARKUP, f"'{FORMULA}"]
    page, _ = report("report.html", "--comments", tmp_path / "report.csv", names=names)
    article = page.get_element_by_id("report")
    assert [it.text for it in article.iter("blockquote")] == list(names)
    assert [it.get("data-item") for it in article.iter("button")] == [f"{it}/0/-1" for it in names]
    assert "<b>new.xodr" in article.findtext("h1")
    assert article.xpath(".//img | .//b | .//script | .//comment() | .//@onerror") == []


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_comments_choose_the_entries(report, tmp_path, delimiter):
    rows, _ = report("report.csv")
    comment = 'Too "narrow"; für Lkw,\nplease mend'
    kept = [rows[1] | {"comment": comment}, rows[0] | {"id": "r000000000000"}]
    page, warning = report("report.html", "--comments", write(tmp_path / "notes.csv", kept, delimiter=delimiter))
    (entry,) = page.xpath('//*[@id="report"]//li')
    assert ("2/0/-1" in entry.findtext("p"), entry.findtext("blockquote")) == (True, comment.replace("\n", " "))
    assert "1 of its rows" in warning


def test_what_cannot_be_written_is_refused(report, tmp_path):
    assert "must end in .html or .csv" in report("report.pdf", status=2)[1]
    other = write(tmp_path / "other.csv", [{"id": "1", "remark": "none"}])
    assert "no columns called id and comment" in report("report.csv", "--comments", other, status=2)[1]
    other.write_text("id,comment\n")
    assert "no rows" in report("report.csv", "--comments", other, status=2)[1]
    assert not (tmp_path / "report.csv").exists()


def test_a_piped_map_is_whole_in_its_report(tmp_path):
    text, output = town(4).encode(), tmp_path / "report.html"
    subprocess.run([BINARY, "check", "/dev/stdin", "-o", output], input=text, capture_output=True, check=True)
    body = read(output).get_element_by_id("parcel").text.rpartition(".")[2]
    assert gzip.decompress(base64.urlsafe_b64decode(body + "==")).partition(b"\n")[2] == text


def test_entries_that_say_the_same_keep_their_own_comments(tmp_path):
    source, output = tmp_path / "map.xodr", tmp_path / "report.csv"
    marks = "".join(f'\n<roadMark sOffset="{s}" type="wavy"/>' for s in (0, 20))
    source.write_text(document(road(1, [0, 0, 0], 50, section(0, lane(-1, marks)))))
    roadlens("check", source, "--notes", "-o", output)
    rows = [row for row in read(output) if "wavy" in row["message"]]
    assert [row["line"] for row in rows] == ["2", "3"]
    comments = write(tmp_path / "notes.csv", [rows[1] | {"comment": "the second"}])
    roadlens("check", source, "--notes", "-o", output, "--comments", comments)
    assert [(row["id"], row["line"], row["comment"]) for row in read(output)] == [(rows[1]["id"], "3", "the second")]
