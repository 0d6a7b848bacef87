"""Where this copy of scholarfolio came from, so that a new site installs the same one."""

import ipaddress
import json
from importlib import metadata
from urllib.parse import quote, urlsplit


def public_source() -> str:
    """The address as pip takes it, from the installer's record (PEP 610).

    It is "" if a host could not fetch it, or if it may hold a secret.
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
