"""Firefox and WebKit as a system packages them, driven by the few WebDriver commands that we need.

Playwright drives only its own builds of those two.
"""

import base64
import os
import signal
import subprocess
from contextlib import contextmanager
from glob import glob

import requests

from .programs import eventually, free_port, program

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # the standard's key for an element's id


class Window:
    def __init__(self, session_url):
        self._url = session_url

    def go_to(self, url):
        self._ask("url", url=url)

    def resize(self, width, height):
        self._ask("window/rect", width=width, height=height)

    def evaluate(self, expression):
        return self._ask("execute/sync", script=f"return (\n{expression}\n)", args=[])

    def has(self, selector):
        return bool(self._find(selector))

    def click(self, selector):
        """Click as a person would. Gives False if nothing of the kind can be clicked just now."""
        try:
            self._ask(f"element/{self._find(selector)[0][_ELEMENT]}/click")
        except (IndexError, requests.HTTPError):
            return False
        return True

    def screenshot(self, path):
        picture = requests.get(f"{self._url}/screenshot", timeout=60).json()["value"]
        path.write_bytes(base64.b64decode(picture))

    def _find(self, selector):
        return self._ask("elements", using="css selector", value=selector)

    def _ask(self, command, **arguments):
        answer = requests.post(f"{self._url}/{command}", json=arguments, timeout=60)
        if not answer.ok:
            raise requests.HTTPError(f"{command}: {answer.text}")
        return answer.json()["value"]


def firefox():
    options = {"binary": program("firefox", "firefox-esr"), "args": ["-headless"]}
    return _window([program("geckodriver")], {"moz:firefoxOptions": options})


def webkit():
    (binary,) = glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser")[-1:]
    options = {"binary": binary, "args": ["--automation"]}
    screen = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    return _window([*screen, program("WebKitWebDriver")], {"webkitgtk:browserOptions": options})


@contextmanager
def _window(command, capabilities):
    url = f"http://127.0.0.1:{(port := free_port())}"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, f"--port={port}"], start_new_session=True, **quiet) as driver:
        try:
            eventually(lambda: _is_up(url))
            asked = {"capabilities": {"alwaysMatch": capabilities}}
            session = requests.post(f"{url}/session", json=asked, timeout=120).json()["value"]
            assert "sessionId" in session, session
            print(*(session["capabilities"][key] for key in ("browserName", "browserVersion")))
            yield Window(f"{url}/session/{session['sessionId']}")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def _is_up(url):
    try:
        return requests.get(f"{url}/status", timeout=5).ok
    except requests.ConnectionError:
        return False
