"""Finding the file or address that a field or option names, if it may be used."""

import contextlib
import os
import posixpath
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from scholarfolio.content.reading.site_files.heic import HEIC_SUFFIXES, NEEDS_EXTRA, can_read_heic
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.model.links import Link, has_scheme, is_allowed_url
from scholarfolio.model.problems import FileMissing, did_you_mean
from scholarfolio.storage.names import file_on_disk, on_disk

IMAGE_SUFFIXES = (
    ".jpg",
    ".jpeg",
    ".jfif",
    ".jpe",
    ".png",
    ".gif",
    ".webp",
    ".avif",
    ".svg",
    ".tif",
    ".tiff",
    ".bmp",
    *HEIC_SUFFIXES,
)
VIDEO_SUFFIXES = (".mp4", ".webm")

_BARE_ADDRESS = re.compile(r"www\.[\w-]+\.\w|[\w-]+(\.[\w-]+)*\.(com|org|net|edu|gov|io)(/|$)")


class Unusable(Exception):
    """A link or image cannot be used. The message says why, and what to do."""


def resolve_link(root: Path, link: Link, folders: Sequence[str]) -> Link:
    """Return the link with an allowed address, or with its file's path from the site's root."""
    target = link.target.strip().removeprefix("<").removesuffix(">")
    if is_allowed_url(target):
        return Link(link.kind, target.replace(" ", "%20"))
    if has_scheme(target) or target.startswith("//"):
        raise Unusable(
            f'"{target}" is not a web or mail address; start it with https:// or mailto:, '
            "or name a file in the site"
        )
    try:
        return _local(root, Link(link.kind, target), folders)
    except Unusable:
        if _BARE_ADDRESS.match(target):
            return Link(link.kind, f"https://{target}")
        raise


def _local(root: Path, link: Link, folders: Sequence[str]) -> Link:
    name, ending = split_address(link.target)
    with contextlib.suppress(Unusable):
        return Link(link.kind, find_file(root, link.target, folders))
    if name:
        for index in ("index.md", "index.html"):
            with contextlib.suppress(Unusable):
                return Link(link.kind, find_file(root, f"{name}/{index}", folders), ending)
    return Link(link.kind, find_file(root, name, folders), ending)


def split_address(typed: str) -> tuple[str, str]:
    """Split an address into its path, and its query with its fragment."""
    name = re.split("[?#]", typed, maxsplit=1)[0]
    return name, typed[len(name) :]


def page_name_at(folder: str, typed: str) -> str:
    """Return an address's path from the site's root, without the suffix of a page's file."""
    return re.sub(r"\.(md|rst|ipynb|html)$", "", path_at(folder, typed))


def path_at(folder: str, typed: str) -> str:
    """Return the path from the site's root of an address that is typed in ``folder``."""
    path = posixpath.join("/", folder, unquote(split_address(typed)[0]))
    return posixpath.normpath(path).lstrip("/")


def find_address(root: Path, typed: str, folder: str, pages: Iterable[str]) -> Link:
    """Find the file that an address in a page names. A folder without pages means index.html."""
    name, ending = split_address(typed)
    with contextlib.suppress(Unusable):
        return Link("", find_file(root, typed, [folder]))  # "C#.pdf"
    with contextlib.suppress(Unusable):
        index = find_file(root, f"{name or '.'}/index.html", [folder])
        if not any(f"{page}/".startswith(index.removesuffix("index.html")) for page in pages):
            return Link("", index, ending)
    return Link("", find_file(root, name, [folder]), ending)


def find_image(root: Path, typed: str, folders: Sequence[str], *, or_video: bool = False) -> str:
    if has_scheme(typed):
        raise Unusable(
            f'the image "{typed}" is not in the site, and pages load nothing from other hosts; '
            "save it beside this file and give its name"
        )
    path = find_file(root, typed, folders)
    if not path.lower().endswith(IMAGE_SUFFIXES + VIDEO_SUFFIXES if or_video else IMAGE_SUFFIXES):
        raise Unusable(f'"{typed}" is not an image that can be shown; save it as JPEG or PNG')
    if path.lower().endswith(HEIC_SUFFIXES) and not can_read_heic():
        raise Unusable(f'"{typed}" {NEEDS_EXTRA}')
    return path


def is_photo(file: str) -> bool:
    """Tell whether a picture may be cut to fill a frame. Others may have words at their edges."""
    return file.lower().endswith((".jpg", ".jpeg", *HEIC_SUFFIXES))


def find_file(root: Path, typed: str, folders: Sequence[str]) -> str:
    """Return a file's path in the first of ``folders`` that has it. A leading slash is the root."""
    name, is_asked_in_private = typed.replace("\\", "/"), any(map(is_private, folders))
    if name.startswith("/"):
        name, folders = name.lstrip("/"), [""]
    paths = [
        posixpath.normpath(posixpath.join(folder, spelling))
        for folder in folders
        for spelling in (name, unquote(name))
    ]
    if any(map(is_private, paths)) and not is_asked_in_private:
        raise Unusable(f'"{typed}" is private, so it is not published; move it out of _private')
    for path in filter(None, (file_on_disk(root, each) for each in paths)):
        if not (is_private(path) or is_publishable(root, path)):
            raise Unusable(
                f'"{typed}" is hidden or outside the site, so it is not published; '
                "copy it into the site's folder"
            )
        return path
    if on_disk(root, paths[0]) and os.path.isdir(root / paths[0]):  # noqa: PTH112 (never raises)
        raise Unusable(f'"{typed}" is a folder; name a file in it, or give it an index.md')
    raise missing_file(root, typed, *paths)


def missing_file(root: Path, typed: str, *paths: str) -> Unusable:
    """Make the error for a file that is at none of these paths."""
    for path in paths:
        real = on_disk(root, path, any_case=True)
        if real and real != path and is_publishable(root, real):
            advice = f'did you mean "{real}"? A host tells capitals from small letters'
            break
    else:
        folder, base = posixpath.split(paths[0])
        listable = os.path.isdir(root / folder) and is_publishable(root, folder)  # noqa: PTH112
        siblings = [file.name for file in (root / folder).iterdir()] if listable else []
        advice = did_you_mean(base, siblings, f"add it as {paths[0]}, or correct the name")
    message = FileMissing(f'the file "{typed}" is missing; {advice}')
    message.name = typed
    return Unusable(message)


def is_publishable(root: Path, path: str) -> bool:
    """Tell whether a path is inside the site, also after links, and in no folder like ``.git``."""
    real, top = (root / path).resolve(), root.resolve()
    if not real.is_relative_to(top) or is_private(path):
        return False
    return not any(part.startswith(".") for part in Path(path).parts + real.relative_to(top).parts)
