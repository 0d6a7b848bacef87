"""Make a personal site and a lab's with a released commit, and keep them in released/.

    python tests/upgrade/record.py COMMIT

The tests read the result, so they need neither the history nor the release's dependencies.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import uv

from scholarfolio.storage.archives import pack

HERE = Path(__file__).resolve().parent
BIB = "@article{okafor2024, title = {Tides in Teacups}, author = {Okafor, Ada}, journal = {Examples}, year = 2024}\n"
SITES = {"personal": ["--name", "Ada Okafor"], "lab": ["--name", "Okafor Lab", "--lab"]}


def record(commit, folder):
    def run(*command):
        subprocess.run(command, cwd=folder, check=True)

    clone, python = folder / "scholarfolio", folder / "env/bin/python"
    run("git", "clone", "--quiet", HERE.parents[1], clone)
    run("git", "-C", clone, "checkout", "--quiet", commit)
    run(uv.find_uv_bin(), "venv", "--quiet", "env")
    run(uv.find_uv_bin(), "pip", "install", "--quiet", "--python", python, clone)
    (folder / "refs.bib").write_text(BIB)
    for kind, options in SITES.items():
        run(python, "-I", "-m", "scholarfolio", "init", kind, "--bib", "refs.bib", *options)
        files = {}
        for path in sorted(filter(Path.is_file, (folder / kind).rglob("*"))):
            # An upgrade never opens the wheel, which would take a megabyte here.
            data = b"The release's wheel" if path.suffix == ".whl" else path.read_bytes()
            name = path.relative_to(folder / kind).as_posix()
            files[name] = data.replace(folder.as_uri().encode(), b"file:///home/ada")
        (HERE / "released" / f"{commit}-{kind}.zip").write_bytes(pack(files))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        record(sys.argv[1], Path(temporary).resolve())
