"""Record what each release gives its site: python -m tests.release.record [FORMAT...]

Record again after changing a site or reading.py, and read the diff, which undoes each line that was
corrected by hand. The release runs with the libraries of the Python that runs this.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .reading import (
    BUILDERS,
    EXPORTS,
    FORMATS,
    LISTS,
    build_site,
    published,
    read_page,
    redirect_of,
    text_of,
)


def source_of(commit, scratch):
    """Unpack the src/ folder of a commit."""
    command = ["git", "archive", "--output", scratch / "release.zip", commit, "src"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    shutil.unpack_archive(scratch / "release.zip", scratch / "checkout")
    return scratch / "checkout" / "src"


def files_to_record(builder, out):
    for name, read in LISTS[builder].items():
        yield name, "".join(f"{line}\n" for line in read(out))
    for name in published(out):
        path = out / name
        if path.suffix == ".html" and redirect_of(read_page(path)):
            continue
        # The builders differ in their addresses and in the CV's layout, and in nothing else.
        if path.name == "cv.pdf" or (
            builder == "html" and path.suffix in (".html", ".pdf", ".docx")
        ):
            yield f"words/{name}.txt", text_of(path)
        elif builder == "html" and path.name in EXPORTS:
            text = path.read_text("utf-8")
            if path.suffix == ".json":
                text = json.dumps(json.loads(text), ensure_ascii=False, indent=1) + "\n"
            yield f"data/{name}", text


def record(folder):
    recorded = folder / "recorded"
    with tempfile.TemporaryDirectory() as scratch:
        source = source_of(FORMATS[folder], Path(scratch))
        files = {
            recorded / builder / name: text
            for builder in BUILDERS
            for name, text in files_to_record(
                builder, build_site(folder / "site", Path(scratch, builder), builder, source)
            )
        }
    if recorded.exists():
        shutil.rmtree(recorded)
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    for folder in FORMATS:
        if folder.name in sys.argv[1:] or not sys.argv[1:]:
            record(folder)
