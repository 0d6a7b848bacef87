"""What a new site installs: the scholarfolio that made it, from its public address or a wheel.

The wheel is made from the running package's files, with no build tool and no network.
"""

import base64
import csv
import hashlib
import io
import ipaddress
import json
import re
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit

from packaging.requirements import Requirement

from scholarfolio import __version__
from scholarfolio.model.problems import UserError
from scholarfolio.starter.templates import as_code, fill, verbatim

_WHEEL_NAME = f"scholarfolio-{__version__}-py3-none-any.whl"

_PACKAGE = Path(__file__).resolve().parents[1]
_INFO = f"scholarfolio-{__version__}.dist-info"
#: What Python, editors and file managers leave among a package's files.
_LITTER = re.compile(r"(?i)__pycache__|\..*|.*(~|\.pyc|\.orig)|thumbs\.db|desktop\.ini")
_TAGS = "Wheel-Version: 1.0\nGenerator: scholarfolio\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def installation_files() -> dict[str, bytes]:
    """Write pyproject.toml, and a wheel of scholarfolio if a host could not fetch it."""
    files = {}
    if not (source := _public_source()):
        files[f"vendor/{_WHEEL_NAME}"] = _make_wheel()
        source = f"{{root:uri}}/vendor/{_WHEEL_NAME}"  # as hatchling names the site's folder
    pins = "\n".join(f"  {as_code(pin)}," for pin in verbatim("pins.txt").decode().splitlines())
    requirement = as_code(f"scholarfolio @ {source}")
    return {"pyproject.toml": fill("pyproject.toml", requirement=requirement, pins=pins), **files}


def _public_source() -> str:
    """Return the address that scholarfolio was installed from, by the installer's record (PEP 610).

    Return "" if a host could not fetch it, or if it may hold a secret.
    """
    records = (d.read_text("direct_url.json") for d in metadata.distributions(name="scholarfolio"))
    if not (record := next(records, None)):
        return ""  # never the bare name, which would install whatever a stranger publishes
    origin = json.loads(record)
    parts = urlsplit(origin["url"])
    is_open = parts.scheme in ("https", "http", "git") and not (parts.username or parts.query)
    if not is_open or _is_local(parts.hostname or ""):
        return ""
    url = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.replace(' ', '%20')}"
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if subdirectory := origin.get("subdirectory"):
        url += f"#subdirectory={quote(subdirectory)}"
    return url


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal"))


def _make_wheel() -> bytes:
    """Make the wheel, whose bytes depend on nothing but the package's files."""
    files = {}
    for path in sorted(_PACKAGE.rglob("*"), key=Path.as_posix):
        inside = path.relative_to(_PACKAGE.parent)
        if path.is_file() and not any(map(_LITTER.fullmatch, inside.parts)):
            files[inside.as_posix()] = path.read_bytes()
    files |= {f"{_INFO}/{name}": text.encode() for name, text in _dist_info().items() if text}
    files[f"{_INFO}/RECORD"] = _record(files)
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o100644 << 16  # as on Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return wheel.getvalue()


def _dist_info() -> dict[str, str | None]:
    try:
        installed = metadata.distribution("scholarfolio")
    except metadata.PackageNotFoundError:
        raise UserError("scholarfolio is not installed; install its folder with pip") from None
    wanted = ("Summary", "License-Expression", "License-File", "Requires-Python")
    fields = [
        "Metadata-Version: 2.4",
        "Name: scholarfolio",
        f"Version: {__version__}",
        *(f"{name}: {installed.metadata[name]}" for name in wanted if name in installed.metadata),
        *(f"Requires-Dist: {requirement}" for requirement in _requirements(installed)),
    ]
    copied = {name: installed.read_text(name) for name in ("entry_points.txt", "licenses/LICENSE")}
    return {"METADATA": "\n".join(fields) + "\n", "WHEEL": _TAGS, **copied}


def _requirements(installed: metadata.Distribution) -> list[str]:
    """List the dependencies: a clone's own, since an editable install's list may be stale."""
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
