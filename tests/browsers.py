"""`./test browsers [firefox|webkit]`: a whole game in each, with pictures to look at."""

import sys
import tempfile
import time
from pathlib import Path

from tests.support import webdriver
from tests.support.programs import eventually
from tests.support.site import ROOT, Site

BROWSERS = {"firefox": webdriver.firefox, "webkit": webdriver.webkit}
SIZES = {"narrow": (500, 860), "wide": (1320, 900)}
FLAWS = (ROOT / "tests/browser/flaws.js").read_text()
NOTE_ERRORS = """(() => {
  window.errors = [];
  for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (event) => errors.push(`${kind}: ${event.message ?? event.reason}`));
  }
})()"""
MY_FORM = "#live:not([data-rewind-to]) form[id^=answer]:not([inert])"


def play(window, link, pictures):
    """Play to the end, and give what went wrong. Each kind of request is looked at once."""
    window.go_to(link)
    window.click("main button")
    eventually(lambda: window.has("html.opens-sheets"))
    window.evaluate(NOTE_ERRORS)
    flaws, seen = [], set()

    def look(moment, *, is_table=True):
        for name, size in SIZES.items():
            window.resize(*size)
            time.sleep(1)
            window.screenshot(pictures / f"{moment}-{name}.png")
            found = window.evaluate(f"({FLAWS})()") if is_table else []
            flaws.extend(f"{moment}, {name}: {flaw}" for flaw in found)

    def take_a_turn():
        window.click("#skip:not([hidden])")
        if window.has(MY_FORM):
            asked = window.evaluate("document.getElementById('live').dataset.asked")
            if asked not in seen and window.has(".piece"):
                seen.add(asked)
                look(asked)
            window.click(f"{MY_FORM} [type=radio]")
            window.click(f"{MY_FORM} .go")
        return window.has("#end")

    eventually(take_a_turn, 900, pause=0.3)
    time.sleep(3)
    look("end")
    for sheet in ("log", "suspects"):
        eventually(lambda sheet=sheet: window.click(f"#open-{sheet}"))
        look(sheet, is_table=False)
        assert window.click(".sheet[open] > header .close")
    # The list would be gone if the page had been loaded again.
    return flaws + window.evaluate("errors")


if __name__ == "__main__":
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder).start()
        try:
            for name in sys.argv[1:] or BROWSERS:
                pictures = Path(tempfile.mkdtemp(prefix=f"secret-partners-{name}-"))
                with BROWSERS[name]() as window:
                    found = play(window, *site.demo(1), pictures)
                faults += (f"{name}: {fault}" for fault in found)
                print(f"The game was played to its end. Its pictures are in {pictures}")
        finally:
            site.kill()
    sys.exit("\n".join(faults) or None)
