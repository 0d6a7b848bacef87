"""What a site installs: the scholarfolio that made it, from its public address or a wheel.

The wheel is made from the running package's files, with no build tool and no network.
"""

import base64
import csv
import hashlib
import io
import re
from pathlib import Path

from scholarfolio import __version__
from scholarfolio.starter import running_copy
from scholarfolio.starter.templates import as_code, fill, verbatim
from scholarfolio.storage.archives import pack

WHEEL = f"vendor/scholarfolio-{__version__}-py3-none-any.whl"
#: The site's folder, as hatchling and the site's noxfile name it.
SITE_URI = "{root:uri}"

_INFO = f"scholarfolio-{__version__}.dist-info"
#: What Python, editors and file managers leave among a package's files.
_LITTER = re.compile(r"(?i)__pycache__|\..*|.*(~|\.pyc|\.orig)|thumbs\.db|desktop\.ini")
_TAGS = "Wheel-Version: 1.0\nGenerator: scholarfolio\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installation_files() -> dict[str, bytes]:
    """Write pyproject.toml, and a wheel of scholarfolio if a host could not fetch it."""
    public = running_copy.public_source()
    project = project_file(public or f"{SITE_URI}/{WHEEL}")
    if (source := running_copy.git_source()) and not source.startswith("git+file:"):
        project += source_table(source).encode()
    return {"pyproject.toml": project} | ({} if public else {WHEEL: make_wheel()})


def project_file(source: str) -> bytes:
    """Write a pyproject.toml that has this version's pins, and scholarfolio from ``source``."""
    pins = "\n".join(f"  {as_code(pin)}," for pin in verbatim("pins.txt").decode().splitlines())
    return fill("pyproject.toml", requirement=as_code(f"scholarfolio @ {source}"), pins=pins)


def source_table(url: str) -> str:
    """Write the table of pyproject.toml in which a site remembers the URL to upgrade from."""
    return f"\n[tool.scholarfolio]\nsource = {as_code(url)}\n"


def make_wheel() -> bytes:
    """Make the wheel, whose bytes depend on nothing but the package's files."""
    files, package = {}, running_copy.PACKAGE
    for path in sorted(package.rglob("*"), key=Path.as_posix):
        inside = path.relative_to(package.parent)
        if path.is_file() and not any(map(_LITTER.fullmatch, inside.parts)):
            files[inside.as_posix()] = path.read_bytes()
    files |= {f"{_INFO}/{name}": text.encode() for name, text in _dist_info().items() if text}
    files[f"{_INFO}/RECORD"] = _record(files)
    return pack(files, level=4)  # a third faster than the default, and 2% larger


def _dist_info() -> dict[str, str | None]:
    installed = running_copy.distribution()
    wanted = ("Summary", "License-Expression", "License-File", "Requires-Python")
    needs = [f"Requires-Dist: {requirement}" for requirement in running_copy.requirements()]
    extras = sorted(set(re.findall(r'extra == "(.+?)"', "\n".join(needs))))
    fields = [
        "Metadata-Version: 2.4",
        "Name: scholarfolio",
        f"Version: {__version__}",
        *(f"{name}: {installed.metadata[name]}" for name in wanted if name in installed.metadata),
        *(f"Provides-Extra: {extra}" for extra in extras),
        *needs,
    ]
    return {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": _TAGS,
        **{name: installed.read_text(name) for name in ("entry_points.txt", "licenses/LICENSE")},
        running_copy.CHANGELOG_IN_WHEEL: running_copy.changelog(),
    }


def _record(files: dict[str, bytes]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        table.writerow([name, f"sha256={digest}", len(data)])
    table.writerow([f"{_INFO}/RECORD", "", ""])
    return text.getvalue().encode()
