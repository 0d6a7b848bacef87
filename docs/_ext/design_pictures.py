"""Draws the first page of an invented professor's CV in each design, for the manual."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from benchmark.professor import write_professor
from scholarfolio.model.design import DESIGN_NAMES

DOCS = Path(__file__).parent.parent


def draw(design: str, scratch: Path) -> None:
    pdf, page = scratch / f"{design}.pdf", scratch / design
    export = ["export", "cv", str(pdf), "--public", "--design", design]
    subprocess.run(
        [sys.executable, "-m", "scholarfolio", *export], cwd=scratch / "site", check=True
    )
    subprocess.run(["pdftoppm", "-r", "90", "-singlefile", "-png", pdf, page], check=True)
    with Image.open(page.with_suffix(".png")) as picture:
        picture.quantize(128, Image.Quantize.FASTOCTREE).save(
            DOCS / f"design-{design}.png", optimize=True
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_professor(Path(folder, "site"))
        for name in DESIGN_NAMES:
            draw(name, Path(folder))
