"""The copy of scholarfolio that is running: its source, its requirements and its changelog."""

import json
import re
import tomllib
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname

from packaging.requirements import Requirement

from scholarfolio.model.links import is_local_host
from scholarfolio.model.problems import UserError
from scholarfolio.storage.git import last_commit_time

PACKAGE = Path(__file__).resolve().parents[1]
#: The changelog's place in a wheel's metadata folder. pyproject.toml has hatchling put it there.
CHANGELOG_IN_WHEEL = "extra_metadata/CHANGELOG.md"


def distribution() -> metadata.Distribution:
    try:
        return metadata.distribution("scholarfolio")
    except metadata.PackageNotFoundError:
        raise UserError("scholarfolio is not installed; install its folder with pip") from None


def requirements() -> list[Requirement]:
    """List the dependencies. Those of an extra have a marker that names the extra."""
    listed = distribution().requires or []
    if clone := _clone():
        project = tomllib.loads((clone / "pyproject.toml").read_text("utf-8"))["project"]
        listed = list(project["dependencies"])
        for extra, texts in project.get("optional-dependencies", {}).items():
            for text, _, marker in (text.partition(";") for text in texts):
                condition = f"({marker}) and " if marker else ""
                listed.append(f'{text} ; {condition}extra == "{extra}"')
    return sorted(map(Requirement, listed), key=str)


def changelog() -> str:
    if (clone := _clone()) and (clone / "CHANGELOG.md").is_file():
        return (clone / "CHANGELOG.md").read_text("utf-8")
    return distribution().read_text(CHANGELOG_IN_WHEEL) or ""


def commit_time() -> int:
    """Return when the clone that this copy is, or was installed from, had its last commit, or 0."""
    url = urlsplit(_origin().get("url", ""))
    folder = Path(url2pathname(url.path)) if url.scheme == "file" else None
    clone = _clone() or ("vcs_info" not in _origin() and folder)
    return last_commit_time(clone) if clone and (clone / ".git").exists() else 0


def public_source() -> str:
    """Return the address that scholarfolio was installed from, pinned to its commit.

    Return "" if a host could not fetch it, or if it may hold a secret.
    """
    origin = _origin()
    parts = urlsplit(origin.get("url", ""))
    is_open = parts.scheme in ("https", "http", "git") and not (parts.username or parts.query)
    if not is_open or is_local_host(parts.hostname or ""):
        return ""  # never the bare name, which would install whatever a stranger publishes
    url = without_login(origin["url"])
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return url + _subdirectory(origin)


def git_source() -> str:
    """Return the git URL that scholarfolio was installed from, with its branch, or else ""."""
    origin = _origin()
    vcs = origin.get("vcs_info", {})
    if vcs.get("vcs") != "git" or urlsplit(origin["url"]).query:  # a query may hold a token
        return ""
    revision = vcs.get("requested_revision", "")
    branch = "" if vcs["commit_id"].startswith(revision) else f"@{revision}"
    return f"git+{without_login(origin['url'])}{branch}{_subdirectory(origin)}"


def without_login(url: str) -> str:
    """Cut an address down to its scheme, host and path. SSH's user name is no secret, and stays."""
    parts = urlsplit(url)
    is_ssh = parts.scheme.endswith("ssh") and re.fullmatch(r"[\w.-]+", parts.username or "")
    user = f"{parts.username}@" if is_ssh else ""
    host = parts.netloc.rpartition("@")[2]
    return f"{parts.scheme}://{user}{host}{parts.path.replace(' ', '%20')}"


def _clone() -> Path | None:
    """Find the clone that holds the package. An editable install's metadata may be stale."""
    clone = PACKAGE.parents[1]
    return clone if PACKAGE.parent.name == "src" and (clone / "pyproject.toml").is_file() else None


def _origin() -> dict[str, Any]:
    """Read the installer's record of the source (PEP 610)."""
    records = (d.read_text("direct_url.json") for d in metadata.distributions(name="scholarfolio"))
    return dict(json.loads(next(records, None) or "{}"))


def _subdirectory(origin: dict[str, Any]) -> str:
    return f"#subdirectory={quote(name)}" if (name := origin.get("subdirectory")) else ""
