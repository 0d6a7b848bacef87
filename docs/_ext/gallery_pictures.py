"""Takes the screenshots of the gallery's sites, for the README and the manual."""

import base64
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from docs._ext.gallery_site import SITES
from scholarfolio.model.presets import DEFAULT_PRESET, PRESETS

DOCS = Path(__file__).parent.parent
#: A window, a phone and a sheet of paper. Pictures take the place of DESKTOP, PHONE and PAPER.
STAGE = """<style>
body { margin: 0; height: 100vh; overflow: hidden; background: #24587c; }
div { position: absolute; overflow: hidden; box-shadow: 0 18px 44px #06142466; }
img { display: block; width: 100%; }
.window { left: 40px; top: 40px; width: 1000px; border-radius: 14px; background: #f3f5f7; }
.window i { float: left; width: 11px; height: 11px; margin: 12px -9px 12px 16px;
  border-radius: 50%; background: #cbd2d9; }
.phone { left: 1068px; top: 96px; width: 282px; padding-top: 18px;
  border: 9px solid #0b121a; border-radius: 42px; background: #fff; }
.paper { right: 40px; top: 40px; width: 490px; }
</style>
<div class="window"><i></i><i></i><i></i><img src="DESKTOP"></div>
<div class="phone"><img src="PHONE"></div>
<div class="paper"><img src="PAPER"></div>"""
#: Brings the heading that the address names to the top, where a browser leaves room above it.
TO_HEADING = """for (const heading of document.querySelectorAll(":target > h2"))
    scrollBy(0, heading.getBoundingClientRect().top - 20)"""


def build(address: str, out: Path) -> str:
    """Build a site, and return the address of its home page."""
    source, settings = SITES[address]
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", *settings, source, out], check=True)
    return (out / "index.html").as_uri()


def screenshot(browser: Browser, address: str, width: int, height: int, scale: float) -> bytes:
    size = {"width": width, "height": height}
    with browser.new_page(
        viewport=size, device_scale_factor=scale, reduced_motion="reduce"
    ) as page:
        page.goto(address, wait_until="networkidle")
        page.evaluate("document.fonts.ready")
        page.evaluate(TO_HEADING)
        return page.screenshot(animations="disabled")


def site_and_cv(browser: Browser, home: str, cv: Path, file: Path) -> bytes:
    """Show the top of a home page in a window, its papers on a phone, and its CV's first page."""
    first_page = ["pdftoppm", "-r", "150", "-singlefile", "-png", str(cv)]
    pictures = {
        "DESKTOP": screenshot(browser, home, 1200, 790, 2),
        "PHONE": screenshot(browser, f"{home}#selected-publications", 390, 830, 2),
        "PAPER": subprocess.run(first_page, capture_output=True, check=True).stdout,
    }
    stage = STAGE
    for name, picture in pictures.items():
        data = base64.b64encode(picture).decode()
        stage = stage.replace(f'"{name}"', f'"data:image/png;base64,{data}"')
    file.write_text(stage, "utf-8")
    return screenshot(browser, file.as_uri(), 1926, 773, 1.2)


def save(data: bytes, name: str) -> None:
    with Image.open(io.BytesIO(data)) as picture:
        picture.convert("RGB").save(DOCS / name, optimize=True, quality=82)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        homes = {address: build(address, Path(folder, address)) for address in SITES}
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        address = f"researcher/{DEFAULT_PRESET}"
        cv, stage = Path(folder, address, "cv.pdf"), Path(folder, "stage.html")
        save(site_and_cv(browser, homes[address], cv, stage), "screenshot.png")
        for preset in PRESETS:
            home = homes[f"researcher/{preset}"]
            save(screenshot(browser, home, 1200, 900, 1.25), f"preset-{preset}.webp")
        save(screenshot(browser, homes["lab"], 1200, 900, 1.25), "gallery-lab.webp")
