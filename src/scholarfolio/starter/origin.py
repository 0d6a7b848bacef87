"""Where this copy of scholarfolio came from, so that a new site installs the same one."""

import json
from dataclasses import dataclass
from importlib import metadata
from urllib.parse import quote, urlsplit

from scholarfolio.model.problems import UserError


@dataclass(frozen=True, slots=True)
class InstallOrigin:
    url: str  #: as pip takes it
    obstacle: str = ""  #: why a host could not fetch it

    @property
    def requirement(self) -> str:
        return f"scholarfolio @ {self.url}"


def install_origin() -> InstallOrigin:
    """Read the installer's record of the origin (PEP 610)."""
    records = (d.read_text("direct_url.json") for d in metadata.distributions(name="scholarfolio"))
    record = next(records, None)
    if record is None:
        # A bare name would install whatever a stranger publishes under it.
        raise UserError(
            "cannot tell where scholarfolio was installed from, so a new site could not install "
            "it; reinstall it with pip from its git URL, its folder or its wheel file"
        )
    return _read_origin(record)


def _read_origin(record: str) -> InstallOrigin:
    origin = json.loads(record)
    parts = urlsplit(origin["url"])
    host = parts.netloc.rpartition("@")[2]
    over_ssh = parts.scheme == "ssh"
    # The site will be public. A login or a query may hold a token; ssh's user name is no secret.
    user = f"{parts.username}@" if over_ssh and parts.username else ""
    url = f"{parts.scheme}://{user}{host}{parts.path.replace(' ', '%20')}"
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if subdirectory := origin.get("subdirectory"):
        url += f"#subdirectory={quote(subdirectory)}"

    if parts.scheme == "file" or parts.hostname in ("localhost", "127.0.0.1", "::1"):
        return InstallOrigin(url, "is on this computer")
    if over_ssh:
        return InstallOrigin(url, "needs your SSH key")
    if parts.username or parts.query:
        return InstallOrigin(url, "had a login or query, which was left out in case it is secret")
    return InstallOrigin(url)


def source_notice() -> str:
    """What to tell the owner of a new site that a host could not build; "" if one could."""
    origin = install_origin()
    if not origin.obstacle:
        return ""
    return (
        f"Note: the site installs scholarfolio from {origin.url}\n"
        f"That source {origin.obstacle}, so GitHub and Read the Docs cannot reach it.\n"
        "Before you publish, put a public git URL in its place in pyproject.toml."
    )
