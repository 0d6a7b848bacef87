"""A small site with written paper pages, tagged posts, a notebook and moving pictures."""

import base64
import io
import json
import random
import struct
import subprocess
import sys

from PIL import Image
from support import Built

BASE = "https://example.org/lab/"


def picture(width, height, kind="PNG", *, noisy=False, **options):
    noise = random.Random(width).randbytes(width * height * 3) if noisy else None
    size = (width, height)
    image = Image.frombytes("RGB", size, noise) if noisy else Image.new("RGB", size, "teal")
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def animation():
    return picture(60, 40, "GIF", save_all=True, append_images=[Image.new("RGB", (60, 40), "red")])


def mp4_header(width, height, *, turned=False):
    """A sound track's header, then a picture's. It holds no frames."""

    def track(*sides):
        matrix = struct.pack(">i32x", 0 if turned else 1 << 16)
        return b"\0\0\0\x5ctkhd" + bytes(40) + matrix + struct.pack(">HxxHxx", *sides)

    def box(kind, body):
        return struct.pack(">I", 8 + len(body)) + kind + body

    tracks = box(b"trak", track(0, 0)) + box(b"trak", track(width, height))
    return box(b"ftyp", b"isom\0\0\0\0") + box(b"moov", tracks)


def text_cell(source, kind="markdown", **more):
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True), **more}


def code_cell(source, *outputs):
    shown = [{"output_type": "display_data", "metadata": {}, "data": data} for data in outputs]
    return text_cell(source, "code", execution_count=1, outputs=shown)


def notebook(*cells, **metadata):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}, **metadata}
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}, indent=1).encode()  # fmt: skip


def encoded(data):
    return base64.b64encode(data).decode()


def post(title, date, tags=""):
    return f"---\ndate: {date}\ntags: [{tags}]\n---\n# {title}\n\nAbout {date}."


TABLE = (
    '<div><style scoped>.dataframe th {color: red}</style><table border="1" class="dataframe">'
    f"<thead><tr><th></th>{'<th>height_in_metres</th>' * 9}</tr></thead>"
    f"<tbody><tr><th>0</th>{'<td>1.25</td>' * 9}</tr></tbody></table></div>"
)
REMOTE = '<div id="p"></div><script src="https://cdn.example.org/plot.js"></script>'
FIT = notebook(
    text_cell("---\ntitle: Fitting a tide\ndate: 2025-03-02\ntags: tides\n---", "raw"),
    text_cell("## The model\nThe height is $h^2$:\n\n$$\\int_0^T h\\,dt$$"),
    text_cell("![Pasted](attachment:a.png)", attachments={"a.png": {"image/png": encoded(picture(9, 9))}}),
    code_cell("open('ran', 'w')", {"text/html": TABLE, "text/plain": "plain table"}),
    code_cell("plot()", {"image/png": encoded(picture(900, 300)), "text/plain": "<Figure>"}),
    code_cell("x", {"text/latex": "$\\displaystyle \\frac{x}{2}$", "text/plain": "x/2"}),
    code_cell("chart()", {"text/html": REMOTE, "image/png": encoded(picture(30, 20))}),
    code_cell("slider()", {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}, "text/plain": "Slider(3)"}),
    widgets={"application/vnd.jupyter.widget-state+json": {"state": {"a": {}}}},
)  # fmt: skip
THIRTY = " and ".join(f"Given{chr(97 + n % 26)} Family{chr(97 + n // 2)}" for n in range(30))
BLOG = {
    "index.md": "# Tide Lab\n\n![](logo.png)\n\nWe measure the sea.",
    "logo.png": picture(40, 40),
    "people/ada/index.md": "---\nname: Ada Okafor\nrole: Professor\ncv: false\n---\nHello.",
    "people/ada/posts/own.md": post("Her own", "2024-06-01", "Tides"),
    "refs.bib": f"""
        @article{{wave, title={{Waves in $O(n)$}}, author={{Ada Okafor and Bo Li and Bo Li}}, author+an={{1=equal}},
          journal={{Seas}}, year=2025, abstract={{We count waves.}}, code={{https://example.org/c}}, keywords={{tides, salt}}}}
        @article{{big, title={{An Atlas}}, author={{{THIRTY}}}, journal={{Seas}}, year=2024}}
        @dataset{{Gauges, title={{Gauges}}, author={{Ada Okafor}}, year=2023, preview={{moves.gif}}}}
    """,
    "moves.gif": animation(),
    "papers/wave.md": """
        ---
        summary: One video gives every wave.
        image: teaser.png
        links:
          Demo: https://example.org/demo
        affiliations:
          Example University: 1-2
          Example <Labs>: [1, 3]
        ---
        # Waves in O(n)

        ## Method
        We fit breakers, as in [a post](../posts/new.md). ![Stages](teaser.png) [Table](table.csv)

        ## BibTeX
        Please cite the journal.
    """,
    "papers/teaser.png": picture(1600, 600),
    "papers/table.csv": "a,b",
    "papers/big/index.md": "---\naffiliations: Example University\n---\n# Notes\nAll is public.",
    "projects/piers.md": "---\ntags: tides\npapers: wave\n---\n# Piers\nSee [](../papers/wave.md).",
    "posts/new.md": post("New <b> & bold".replace("<b>", "\\<b>"), "2025-06-01", "tides, C++"),
    "posts/old.md": post("Old", "2023-01-01", "C, 潮"),
    "posts/hidden.md": "---\ndate: 2024-01-01\ntags: secret\ndraft: true\n---\n",
}


def build_apart(root):
    """In a process of its own, since Sphinx would keep myst-nb's suffixes for later sites."""
    command = [sys.executable, "-m", "sphinx", ".", "public"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return Built(root, root / "public", done.stderr.splitlines(), done.stdout)
