"""The pictures that are attached to a GitHub issue, fetched from GitHub's own hosts alone."""

import html
import re
from collections.abc import Callable

from scholarfolio.sources.http import Api, Client, GetHttp, ServiceError

MAX_BYTES = 10 * 2**20  #: GitHub's own limit for a picture
_HOSTS = (
    "github.com",
    "user-images.githubusercontent.com",
    "private-user-images.githubusercontent.com",
    "objects.githubusercontent.com",
    # Anybody can have another name under amazonaws.com, so these are spelt out.
    "github-production-user-asset-6210df.s3.amazonaws.com",
    "github-production-repository-file-5c1aeb.s3.amazonaws.com",
)
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_NAME = r"[\w-][\w.+-]*"
_ATTACHMENT = re.compile(
    rf"https://(?P<host>github\.com(?=/user-attachments/(?:assets/{_UUID}|files/\d+/{_NAME})$)"
    rf"|(?:private-)?user-images\.githubusercontent\.com(?=/\d+/{_NAME}(?:\?jwt=[\w.-]+)?$))"
    r"(?P<path>/.*)",
    re.ASCII,
)
_SIGNED = re.compile(r"""https://private-user-images\.githubusercontent\.com/[^\s"'<>]+""")


def is_attachment(address: str) -> bool:
    return bool(_ATTACHMENT.fullmatch(address))


def fetch_attachment(
    address: str, issue_html: str, http: GetHttp, notify: Callable[[str], None]
) -> bytes:
    """Fetch a picture. In a private repository, only its address in the issue's HTML serves."""
    signed = (html.unescape(each) for each in _SIGNED.findall(issue_html))
    ids = re.findall(_UUID, address)
    own = (each for each in signed if ids and ids[0] in each.partition("?")[0])
    if not (found := _ATTACHMENT.fullmatch(next(filter(is_attachment, own), address))):
        raise ServiceError("it is not attached to the issue")
    api = Api(
        "GitHub",
        "SCHOLARFOLIO_ATTACHMENTS_URL",
        f"https://{found['host']}",
        "",
        interval=0,
        accept="image/*",
        only_hosts=_HOSTS,
        max_bytes=MAX_BYTES,
    )
    return Client(api, http, notify).get(found["path"]).content()
