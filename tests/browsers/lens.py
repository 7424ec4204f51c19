"""Works the viewer through WebDriver."""

import io
import math
from pathlib import Path

from PIL import Image
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 90
IN_SHADOW = """
    const all = document.querySelector("road-lens")?.shadowRoot?.querySelectorAll(arguments[0]) ?? [];
    return [...all].find((it) => it.getClientRects().length > 0 && it.textContent.includes(arguments[1]));
"""


class Lens:
    def __init__(self, driver, folder, address):
        self.driver, self.folder, self.address = driver, folder, address

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.2, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"{what} did not come")

    def visit(self, path):
        self.driver.get("about:blank")
        self.driver.get(path if "://" in path else self.address + path)
        self.find("canvas[aria-busy=false] ~ .chrome .scale")

    def find(self, selector, text=""):
        """Waits for an element of the viewer that holds a text."""
        return self.until(lambda: self.driver.execute_script(IN_SHADOW, selector, text), f"{selector} with {text!r}")

    def click(self, selector, text="", offset=(0, 0)):
        ActionChains(self.driver, 0).move_to_element_with_offset(self.find(selector, text), *offset).click().perform()

    def run(self, body, *values):
        """Runs the body of an async function, which has the element as `lens` and the values as `values`."""
        script = f"""
            const [lens, values, done] = [document.querySelector("road-lens"), [...arguments], [...arguments].at(-1)];
            (async () => {{ {body} }})().then((value) => done({{ value }}), (error) => done({{ error: `${{error}}` }}));
        """
        answer = self.driver.execute_async_script(script, *values)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    def drop(self, files):
        body = """
            const dataTransfer = new DataTransfer();
            for (const [name, text] of values[0]) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        """
        self.run(body, list(files.items()))

    def shows(self, colour, offset):
        """Waits until the pixel at an offset from the middle of the map has a colour."""

        def has_colour():
            box = self.run("return lens.shadowRoot.querySelector('canvas').getBoundingClientRect().toJSON()")
            picture = Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")
            pixel = (box["x"] + box["width"] / 2 + offset[0], box["y"] + box["height"] / 2 + offset[1])
            return math.dist(picture.getpixel(tuple(map(round, pixel))), colour) < 25

        self.until(has_colour, f"the colour {colour} at {offset}")
