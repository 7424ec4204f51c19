"""The main journeys, in the browsers that the other tests do not use."""

import math

from selenium.webdriver import ActionChains, Keys

from lens import ROOT

RING = (ROOT / "tests/maps/ring.xodr").read_text()
ASPHALT = (0x48, 0x4D, 0x55)
# The camera looks down on the middle of the eastern lane.
ON_LANE = f"view=29,0,0,60,{math.pi / 2},0&theme=light&car=none"
FIGURE = """<!doctype html><script type="module" src="roadlens.js"></script>
<road-lens src="maps/ring.xodr" controls="steps" car="none" theme="light">
  <road-step name="Width" view="top of road:1"><road-dimension at="1/0/-1">Lane</road-dimension></road-step>
  <road-step name="West" view="-29,0,0,60,1.5708,0">
    <road-highlight items="2/0/-1" colour="#f00"></road-highlight>
  </road-step>
</road-lens>"""


def test_a_lane_is_drawn_clicked_and_found_again_by_its_link(lens):
    lens.visit(f"?map=maps/ring.xodr#{ON_LANE}")
    lens.shows(ASPHALT, (0, 0))
    lens.click("canvas")
    lens.find(".inspector.covering", "8.000 m")
    lens.visit(lens.run("return lens.link()"))
    lens.find(".inspector.covering h2", "1/0/-1")


def test_a_dropped_map_is_searched_checked_and_packed_into_a_link(lens):
    lens.visit("?map=maps/empty.xodr")
    lens.drop({"fork.osm": (ROOT / "tests/maps/fork.osm").read_text()})
    lens.until(lambda: lens.driver.title.startswith("fork.osm"), "the title")
    lens.click("input[type=search]")
    ActionChains(lens.driver).send_keys("103", Keys.ENTER).perform()
    lens.find(".inspector.covering h2", "103")
    lens.click("[role=tab]", "Findings")
    lens.find("[role=tabpanel]", "ead end")
    link = lens.run("return lens.link()")
    assert "#data=" in link
    lens.visit(link)
    lens.find(".inspector.covering h2", "103")


def test_a_car_drives_and_a_recording_is_replayed(lens):
    lens.visit("?map=maps/ring.xodr#car=follow")
    lens.find(".transport .time")
    lens.drop(
        {
            "drive.csv": "time,x,y\n"
            + "".join(f"{it},{29 * math.cos(it / 5)},{29 * math.sin(it / 5)}\n" for it in range(9))
        }
    )
    lens.find(".timeline.of-recordings")


def test_two_versions_are_compared(lens):
    lens.visit("?map=maps/empty.xodr")
    lens.drop({"a.xodr": RING, "b.xodr": RING.replace('a="8"', 'a="9"', 1)})
    lens.find(".changes", "1/0/-1 moved by 1.00")


def test_a_page_shows_a_figure_and_takes_its_pictures(lens):
    (lens.folder / "figure.html").write_text(FIGURE)
    lens.visit("figure.html")
    lens.find(".callout", "Lane 8.00 m")
    lens.click("[aria-label='Next step']")
    lens.shows([0.4 * own + 0.6 * red for own, red in zip(ASPHALT, (255, 0, 0), strict=True)], (0, 0))
    body = """
        const picture = await createImageBitmap(await lens.picture({ width: 200, height: 100 }));
        const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
        context.drawImage(picture, 0, 0);
        return [...context.getImageData(100, 50, 1, 1).data];
    """
    red, green, *_ = lens.run(body)
    assert red > green + 100
    assert 'id="highlights"' in lens.run("return (await lens.picture({ format: 'svg' })).text()")


def test_a_saved_page_opens_from_disk(lens):
    lens.visit(f"?map=maps/ring.xodr#{ON_LANE}&selection=2/0/-1")
    # The page is taken on its way to the download, whose folder each browser chooses differently.
    lens.run(
        "HTMLAnchorElement.prototype.click = function () { window.saved = fetch(this.href).then((it) => it.text()) }"
    )
    lens.click("#Share-menu")
    lens.click("[role=menuitem]", "HTML file")
    lens.click("dialog button", "Save as one HTML file")
    (lens.folder / "saved.html").write_text(lens.until(lambda: lens.run("return window.saved"), "the saved page"))
    lens.visit((lens.folder / "saved.html").as_uri())
    lens.find(".inspector.covering h2", "2/0/-1")
    # Another worker makes this, from the first one's snapshot.
    assert 'id="lanes"' in lens.run("return (await lens.picture({ format: 'svg' })).text()")
