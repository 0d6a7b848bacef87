"""The pictures, animations and videos that pages show: their files and their HTML.

Each picture is published at several widths, so that a browser fetches only what it needs.
"""

import hashlib
import mmap
import os
import re
import struct
import warnings
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from scholarfolio.content.catalog import Catalog
from scholarfolio.content.reading.site_files.files import IMAGE_SUFFIXES, VIDEO_SUFFIXES
from scholarfolio.content.reading.site_files.private import is_private
from scholarfolio.content.urls import Urls
from scholarfolio.model.focus import FOCUS_POINTS
from scholarfolio.model.links import has_scheme
from scholarfolio.model.problems import Location, Problem
from scholarfolio.outputs import pictures
from scholarfolio.outputs.decoding import DAMAGED, BadPicture
from scholarfolio.outputs.folder import OutputFolder
from scholarfolio.outputs.gate import Gate
from scholarfolio.outputs.pictures import FIGURE, Picture
from scholarfolio.outputs.resizing import LIGHT, Resizer, Use

_THREADS = min(4, os.cpu_count() or 1)

#: A width and height in CSS pixels, or (0, 0) if the file does not say.
Size = tuple[int, int]

_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"\d*\.?\d+"
_MP4_TRACK = re.compile(rb"\0\0\0(?:\x5ctkhd.{40}|\x68tkhd.{52})(.{44})", re.DOTALL)
_WEBM_TRACK = re.compile(rb"\xb0(?:\x81(.)|\x82(..))\xba(?:\x81(.)|\x82(..))", re.DOTALL)


class Still(NamedTuple):
    path: str  #: from the site's root
    width: int


@dataclass(frozen=True)
class Media:
    width: int = 0  #: 0 if it is not known
    height: int = 0
    stills: tuple[Still, ...] = ()  #: narrowest first; a video has none
    moving: str = ""  #: the path of the animation or video
    needs_ground: bool = False  #: it has clear parts, and would be lost on a dark page
    #: Of a portrait: the photo as it is cut for each ``focus``, since people may share one photo.
    cuts: Mapping[str, "Media"] = field(default_factory=dict)


#: What pages show for each use of a source file, which is named from the site's root.
AllMedia = Mapping[tuple[str, Use], Media]
#: What to show, and the files to write for it.
_Made = tuple[Media | None, Iterable[Picture]]


def publish_media(
    gate: Gate,
    catalog: Catalog,
    in_text: Mapping[str, str],
    resizer: Resizer,
    folder: OutputFolder,
    published: AllMedia,
) -> tuple[AllMedia, list[Problem]]:
    """Write the files of all pictures and videos, and return what pages show for each.

    ``in_text`` maps the pictures in pages' text to the copies that Sphinx makes of them. What is
    ``published`` already, for another language, is not read again.
    """
    named = [each for each in _named_pictures(catalog) if each[0][0]]
    wanted: list[tuple[str, Use]] = [*dict(named), *((file, "text") for file in in_text)]
    named += (((p.path, "text"), p.location) for f in catalog.facts.values() for p in f.pictures)
    sources = {file: gate.admit(file) for file, _ in wanted if not gate.refusal(file)}
    wanted = [key for key in wanted if key[0] in sources]
    focuses: dict[str, set[str]] = {}
    for person in catalog.people.values():
        focuses.setdefault(person.photo, set()).add(person.focus)

    def make(key: tuple[str, Use]) -> _Made | str:
        """Make a picture's files, or say why they cannot be made."""
        file, use = key
        if key in published and (use != "portrait" or focuses[file] <= published[key].cuts.keys()):
            return published[key], ()
        try:
            if use == "portrait":
                return _make_portrait(sources[file], focuses[file], resizer)
            return _make_media(sources[file], use, in_text[file] if use == "text" else "", resizer)
        except BadPicture as cause:
            return f"it {cause}"
        except Exception as error:  # Pillow's decoders raise many kinds
            if isinstance(error, OSError) and error.errno:
                raise  # the disk's fault, and not the picture's
            is_left_to_browsers = use == "text" and not file.lower().endswith(IMAGE_SUFFIXES)
            return (None, ()) if is_left_to_browsers else f"it {DAMAGED}"

    found = {}
    with ThreadPoolExecutor(_THREADS) as pool, warnings.catch_warnings(action="ignore"):
        for key, made in zip(wanted, pool.map(make, wanted), strict=True):
            if isinstance(made, str):
                gate.withhold(key[0], made)
                continue
            media, files = made
            for picture in files:
                folder.write(picture.path, picture.data)
            if media:
                found[key] = media
                if media.moving and key[1] != "text":
                    folder.copy(sources[key[0]], media.moving)
    failed = ((key[0], at) for key, at in named if key not in found and not has_scheme(key[0]))
    return found, [Problem(at, why, "link") for file, at in failed if (why := gate.refusal(file))]


def _named_pictures(catalog: Catalog) -> Iterator[tuple[tuple[str, Use], Location]]:
    yield from (((each.photo, "portrait"), each.location) for each in catalog.people.values())
    yield from (((each.preview, "teaser"), each.location) for each in catalog.papers)
    yield from (((each.image, "teaser"), each.location) for each in catalog.pages.values())
    for docname, facts in catalog.facts.items():
        entries = () if is_private(docname) else (*facts.entries, *facts.invisible_entries)
        yield from (((e.image.path, "teaser"), e.image.location) for e in entries if e.image)


def _make_portrait(file: Path, focuses: Iterable[str], resizer: Resizer) -> _Made:
    made = {focus: _make_media(file, "portrait", "", resizer, focus) for focus in sorted(focuses)}
    cuts = {focus: media for focus, (media, _) in made.items() if media}
    files = [picture for _, each in made.values() for picture in each]
    return replace(cuts[min(cuts)], cuts=cuts), files


def _make_media(file: Path, use: Use, copy: str, resizer: Resizer, focus: str = "") -> _Made:
    if file.suffix.lower() in VIDEO_SUFFIXES:
        return Media(*video_size(file), moving=copy or _path_for(file)), ()
    source = file.read_bytes()
    if file.suffix.lower() == ".svg":
        width, height = svg_size(source, FIGURE)
        drawing = pictures.drawing(source)
        only = (Still(copy or drawing.path, width),)
        media = Media(width, height, only, needs_ground=pictures.needs_white_ground(drawing))
        return media, [] if copy else [drawing]
    made, original, needs_ground = resizer.resize(source, use, focus)
    media = Media(made[-1].width, made[-1].height, needs_ground=needs_ground)
    stills = {picture.width: picture.path for picture in made}
    if original.moves and use != "portrait":
        media = replace(media, moving=copy or _path_for(file))
    elif copy and original.suits_browsers and len(source) < max(LIGHT, len(made[-1].data)):
        made = [each for each in made if each.width < media.width and len(each.data) < len(source)]
        stills = {each.width: each.path for each in made} | {original.width: copy}
    return replace(media, stills=tuple(Still(path, w) for w, path in stills.items())), made


def _path_for(file: Path) -> str:
    with file.open("rb") as stream:
        name = hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    return f"_images/{name}{file.suffix.lower()}"


def media_html(media: Media, urls: Urls, given: Mapping[str, object], focus: str = "") -> Markup:
    """Write the element for some media. The ``given`` attributes win over the picture's own.

    Wherever a stylesheet crops the element, the ``focus`` stays in view.
    """
    media = media.cuts.get(focus, media)
    attributes = {"width": media.width, "height": media.height, **given}
    if focus:
        across, down = FOCUS_POINTS[focus]
        if down is None:  # as the stylesheet has it: an upright picture keeps its top
            down = 0 if media.height > media.width else 0.5
        attributes["style"] = f"object-position: {across:.0%} {down:.0%};{given.get('style', '')}"
    alt, sizes = attributes.pop("alt", ""), attributes.pop("sizes", "")
    if not media.stills:
        # media.js plays it. The fragment makes Safari show the first frame until then.
        attributes |= {"src": f"{urls.file(media.moving)}#t=0.001", "aria-label": alt}
        attributes["preload"] = "none" if attributes.pop("loading", "") else "metadata"
        video = Markup("<video{} data-sf-loop controls loop muted playsinline></video>")
        return video.format(_written(attributes))
    attributes["src"] = urls.file(media.stills[-1].path)
    looks = {"clear": media.needs_ground, "upright": media.height > media.width}
    attributes["data-sf-look"] = " ".join(look for look, holds in looks.items() if holds) or "plain"
    if len(media.stills) > 1:
        srcset = ", ".join(f"{urls.file(each.path)} {each.width}w" for each in media.stills)
        attributes |= {"srcset": srcset, "sizes": sizes or "100vw"}
    image = Markup('<img alt="{}"{}>').format(alt, _written(attributes))
    if not media.moving:
        return image
    return Markup(
        '<picture class="sf-moving"><source media="(prefers-reduced-motion: no-preference)" '
        'srcset="{}">{}</picture>'
    ).format(urls.file(media.moving), image)


def _written(attributes: Mapping[str, object]) -> Markup:
    pairs = (pair for pair in attributes.items() if pair[1])
    return Markup().join(Markup(' {}="{}"').format(*pair) for pair in pairs)


def pixels(length: str) -> float:
    """Convert a CSS length to pixels, or to 0 if it depends on the page, as 50% and 2em do."""
    found = re.fullmatch(rf"({_NUMBER})\s*([a-z]*)", length.strip())
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0


def svg_size(source: bytes, full_width: int) -> Size:
    """Read a drawing's size. One with only proportions fills its column, of ``full_width``."""
    tag = re.search(r"<svg\s[^>]*", source[:20_000].decode(errors="replace"))
    given = dict(re.findall(r"""\s([\w:-]+)\s*=\s*["']([^"']*)""", tag[0] if tag else ""))
    width, height = (pixels(given.get(side, "")) for side in ("width", "height"))
    box = [float(number) for number in re.findall(_NUMBER, given.get("viewBox", ""))][2:]
    if len(box) == 2 and all(box) and not (width and height):
        width = width or height * box[0] / box[1] or full_width
        height = width * box[1] / box[0]
    return (round(width), round(height)) if min(width, height) >= 1 else (0, 0)


def video_size(file: Path) -> Size:
    with file.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if file.suffix.lower() == ".webm":
            found = _WEBM_TRACK.search(data[:8192])
            sides = [int.from_bytes(side) for side in found.groups() if side] if found else [0, 0]
            return sides[0], sides[1]
        for track in _MP4_TRACK.findall(data):
            cosine, width, height = struct.unpack(">i32xHxxHxx", track)
            if width and height:  # a phone held upright records a turned picture
                return (width, height) if cosine else (height, width)
    return 0, 0
