"""A wheel of the running scholarfolio, made from its files with no build tool and no network."""

import base64
import csv
import functools
import hashlib
import io
import re
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from scholarfolio import __version__
from scholarfolio.model.problems import UserError

WHEEL_NAME = f"scholarfolio-{__version__}-py3-none-any.whl"

_PACKAGE = Path(__file__).resolve().parents[1]
_INFO = f"scholarfolio-{__version__}.dist-info"
#: What Python, editors and file managers leave among a package's files.
_LITTER = re.compile(r"(?i)__pycache__|\..*|.*(~|\.pyc|\.orig)|thumbs\.db|desktop\.ini")
_TAGS = "Wheel-Version: 1.0\nGenerator: scholarfolio\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@functools.cache
def make_wheel() -> bytes:
    """The same files give the same bytes, whenever and however they were installed."""
    files = _package_files() | {f"{_INFO}/{name}": text.encode() for name, text in _info().items()}
    files[f"{_INFO}/RECORD"] = _record(files)
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o100644 << 16  # as on Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _package_files() -> dict[str, bytes]:
    paths = {path.relative_to(_PACKAGE.parent).as_posix(): path for path in _PACKAGE.rglob("*")}
    return {
        name: paths[name].read_bytes()
        for name in sorted(paths)
        if paths[name].is_file() and not any(map(_LITTER.fullmatch, name.split("/")))
    }


def _info() -> dict[str, str]:
    try:
        installed = metadata.distribution("scholarfolio")
    except metadata.PackageNotFoundError:
        raise UserError("scholarfolio is not installed; install its folder with pip") from None
    fields = [
        "Metadata-Version: 2.4",
        "Name: scholarfolio",
        f"Version: {__version__}",
        *(f"{name}: {installed.metadata[name]}" for name in _copied_fields(installed)),
        *(f"Requires-Dist: {requirement}" for requirement in _requirements(installed)),
    ]
    copied = {name: installed.read_text(name) for name in ("entry_points.txt", "licenses/LICENSE")}
    return {
        "METADATA": "\n".join(fields) + "\n",
        "WHEEL": _TAGS,
        **{name: text for name, text in copied.items() if text},
    }


def _copied_fields(installed: metadata.Distribution) -> list[str]:
    wanted = ("Summary", "License-Expression", "License-File", "Requires-Python")
    return [name for name in wanted if name in installed.metadata]


def _requirements(installed: metadata.Distribution) -> list[str]:
    """An editable install's own list is as old as the install, so its clone's is taken."""
    listed, clone = installed.requires or [], _PACKAGE.parents[1] / "pyproject.toml"
    if _PACKAGE.parent.name == "src" and clone.is_file():
        listed = tomllib.loads(clone.read_text("utf-8"))["project"]["dependencies"]
    return sorted(str(Requirement(text)) for text in listed)


def _record(files: dict[str, bytes]) -> bytes:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        table.writerow([name, f"sha256={digest}", len(data)])
    table.writerow([f"{_INFO}/RECORD", "", ""])
    return text.getvalue().encode()
