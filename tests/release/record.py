"""Record what a release gives the site: python -m tests.release.record COMMIT_OR_CHECKOUT

recorded/ holds what 82e52af gives. Record again from that commit after changing the site or
reading.py. Recording from a later one forgives all that it has lost, so read the diff. The release
runs with the libraries of the Python that runs this.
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
    LISTS,
    RECORDED,
    build_site,
    published,
    read_page,
    redirect_of,
    text_of,
)


def source_of(release, scratch):
    """The src/ folder of a checkout, or of a commit."""
    checkout = Path(release).resolve()
    if not checkout.is_dir():
        checkout, archive = scratch / "checkout", scratch / "release.zip"
        command = ["git", "archive", "--output", archive, release, "src"]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
        shutil.unpack_archive(archive, checkout)
    if not (checkout / "src" / "scholarfolio").is_dir():
        sys.exit(f"{release} has no src/scholarfolio")
    return checkout / "src"


def files_to_record(builder, out):
    for name, read in LISTS[builder].items():
        yield name, "".join(f"{line}\n" for line in read(out))
    for name in published(out):
        path = out / name
        if path.suffix == ".html" and redirect_of(read_page(path)):
            continue
        # The builders differ in their addresses and in the CV's layout, and in nothing else.
        if path.name == "cv.pdf" or (builder == "html" and path.suffix in (".html", ".pdf")):
            yield f"words/{name}.txt", text_of(path)
        elif builder == "html" and path.name in EXPORTS:
            text = path.read_text("utf-8")
            if path.suffix == ".json":
                text = json.dumps(json.loads(text), ensure_ascii=False, indent=1) + "\n"
            yield f"data/{name}", text


def record(release):
    with tempfile.TemporaryDirectory() as scratch:
        source = source_of(release, Path(scratch))
        files = {
            RECORDED / builder / name: text
            for builder in BUILDERS
            for name, text in files_to_record(
                builder, build_site(Path(scratch, builder), builder, source)
            )
        }
    if RECORDED.exists():
        shutil.rmtree(RECORDED)
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    record(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
