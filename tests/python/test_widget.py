"""The kernel's half of the widget. tests/notebook.spec.ts has the page's half."""

import gzip
import io

import pandas as pd
import pytest

from command import FIXTURES, ROOT


def ask(widget, **request):
    """Gives the files of the reply by their names, or its error."""
    replies = []
    widget.send = lambda reply, buffers=(): replies.append((reply, buffers))
    widget._handle_custom_msg({"id": "7", **request}, [])
    [(reply, buffers)] = replies
    assert reply["id"] == "7"
    return reply.get("error") or dict(zip(reply["names"], map(gzip.decompress, buffers), strict=True))


def test_the_site_and_the_map_travel_by_messages(ring):
    widget = ring.show(view="top", time=2.5, height=300)
    state = widget.get_state()
    assert state["_esm"] == (ROOT / "dist/widget.js").read_text()
    assert (state["_attributes"], state["height"]) == ({"view": "top", "time": "2.5"}, 300)
    assert ask(widget, want="site", name="notebook.js") == {"notebook.js": (ROOT / "dist/notebook.js").read_bytes()}
    assert ask(widget, want="map") == {"ring.xodr": (FIXTURES / "ring.xodr").read_bytes()}
    assert ask(widget, want="tracks") == {}
    assert "reload the page" in ask(widget, want="site", name="engine-of-another-release.xz")


def test_the_selection_is_shared_and_must_exist(ring):
    widget, seen = ring.show(selection="1/0/-1"), []
    widget.observe(lambda change: seen.append(change.new), "selection")
    assert widget.get_state()["selection"] == "1/0/-1"
    widget.set_state({"selection": "road:2"})
    widget.selection = None
    with pytest.raises(ValueError, match="road:9"):
        widget.selection = "road:9"
    assert (seen, widget.selection) == (["road:2", None], None)


def test_tracks_reach_the_viewer_as_a_table_that_it_reads(ring, tmp_path):
    times = pd.to_datetime([1_700_000_000_500, 1_700_000_001_000], unit="ms", utc=True)
    frame = pd.DataFrame({"time": times, "id": ['a,"b"', 'a,"b"'], "x": [29, 28.9], "y": [0, 2.5], "note": [None] * 2})
    (tmp_path / "tracks.csv").write_bytes(ask(ring.show(frame.set_index("time")), want="tracks")["tracks.csv"])
    found = ring.match(tmp_path / "tracks.csv")
    assert [found[name].tolist() for name in ("time", "track", "x")] == [
        [1_700_000_000.5, 1_700_000_001],
        ['a,"b"'] * 2,
        [29, 28.9],
    ]
    matched = ask(ring.show(ring.match([29], [0])), want="tracks")["tracks.csv"]
    assert list(pd.read_csv(io.BytesIO(matched))) == ["x", "y", "lane", "s", "offset", "distance"]


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"tracks": [1, 2]}, TypeError, "data frame"),
        ({"tracks": {"x": [1, 2], "y": [1]}}, ValueError, "differ in length"),
        ({"tracks": pd.DataFrame({"x": [], "y": []})}, ValueError, "no rows"),
        ({"tracks": "missing.csv"}, FileNotFoundError, "missing.csv"),
        ({"selection": "road:9"}, ValueError, "road:9"),
        ({"height": 0}, ValueError, "height"),
        ({"onclick": "alert()"}, TypeError, "takes no 'onclick'"),
    ],
)
def test_a_bad_argument_is_named(ring, options, kind, message):
    with pytest.raises(kind, match=message):
        ring.show(**options)
