"""Starts Firefox and WebKitGTK by their own WebDriver servers, on a screen in memory, with the site on loopback."""

import functools
import http.server
import os
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from selenium import webdriver

from lens import ROOT, Lens


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "dist", folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "tests/maps", folder / "maps")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        home = tmp_path_factory.mktemp("home")
        yield os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
        screen.terminate()


def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.set_preference("webgl.force-enabled", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver"), env=environment))


def webkit(environment):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment))


@pytest.fixture(scope="session", params=[firefox, webkit])
def lens(request, site, environment):
    with request.param(environment) as driver:
        driver.set_window_size(1100, 760)
        driver.set_script_timeout(120)
        yield Lens(driver, *site)
