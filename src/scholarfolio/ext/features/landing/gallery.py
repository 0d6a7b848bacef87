"""{gallery}: thumbnails that open large."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from posixpath import normpath
from urllib.parse import unquote

from docutils import nodes

from scholarfolio.content.reading.site_files.files import (
    IMAGE_SUFFIXES,
    VIDEO_SUFFIXES,
    is_photo,
    is_publishable,
)
from scholarfolio.content.reading.site_files.heic import HEIC_SUFFIXES
from scholarfolio.ext.compat.myst_names import div
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.features.landing.pieces import (
    Pictured,
    TypedBlock,
    around,
    split_pictures,
    take,
)
from scholarfolio.model.slugs import alphabetical, humanize

OPTIONS: tuple[str, ...] = ()
#: The names that cameras and phones give, which are no captions.
_UNNAMED = re.compile(
    r"^(p|image|photo|pic(ture)?)?[\W\d]*$|^(img|dsc[fn]?|dji|screen ?shot|whatsapp image)\W*\d"
    r"|\d{6}|[\da-f]{12}",
    re.IGNORECASE,
)
_SIZES = "(min-width: 48rem) 24rem, 50vw"


def read(typed: TypedBlock) -> Nodes:
    pictures, rest = split_pictures(typed.body)
    if typed.argument:
        shown = {typed.edition.env.relfn2path(unquote(each.image["uri"]))[0] for each in pictures}
        files = (path for path in _files(typed) if path not in shown)
        pictures += [Pictured(typed.image(path, _caption(path)), []) for path in files]
    elif not pictures and not rest:
        typed.complain("this {gallery} is empty; name a folder after it, or put images in it")
    items = div("", *map(_plain, pictures))
    items["part"] = "pictures"
    return [*rest, items]


def _files(typed: TypedBlock) -> Iterator[str]:
    """Yield the folder's pictures in the order of their names, with 2 before 10."""
    tree, name = typed.edition.tree, typed.argument.replace("\\", "/")
    typed.edition.env.note_reread()  # a picture may have been added
    path = normpath(str(PurePosixPath(typed.folder, name))).lstrip("/")
    path = "" if path == "." else path
    if not (tree.root / path).is_dir():
        typed.complain(f'the folder "{name}" is missing; add it as {path}, or correct the name')
        return
    if not is_publishable(tree.root, path) or tree.visibility.hides(path):
        typed.complain(f'the folder "{name}" is hidden or outside the site, so it is not shown')
        return
    files = [f.relative_to(tree.root).as_posix() for f in (tree.root / path).iterdir()]
    files = [file for file in files if not tree.visibility.hides(file)]
    files.sort(
        key=lambda file: (alphabetical(re.sub(r"\d+", lambda n: n[0].zfill(20), file)), file)
    )
    pictures = _without_second_forms([f for f in files if f.lower().endswith(IMAGE_SUFFIXES)])
    stems = {PurePosixPath(file).stem for file in pictures}  # a phone saves a film with a photo
    for file in (file for file in files if PurePosixPath(file).stem not in stems):
        if file.lower().endswith((*VIDEO_SUFFIXES, ".mov")):
            message = f'a gallery leaves out the video "{file}"; to show it, use {{video}}'
            typed.options.complain(typed.options.location, message, "note")
    if not pictures:
        typed.complain(f'the folder "{name}" holds no pictures; add some as JPEG or PNG')
    yield from pictures


def _without_second_forms(pictures: list[str]) -> list[str]:
    """Leave out each HEIC photo that the folder also has in another format."""
    heic = {file for file in pictures if file.lower().endswith(HEIC_SUFFIXES)}
    stems = {PurePosixPath(file).stem for file in pictures if file not in heic}
    return [file for file in pictures if file not in heic or PurePosixPath(file).stem not in stems]


def _caption(path: str) -> str:
    """Make a caption from a name such as 01-summer-school.jpg, whose number sets the order."""
    words = re.sub(r"^\d{1,3}[-_. ]+", "", PurePosixPath(path).stem).replace("_", " ")
    return "" if _UNNAMED.search(words) else humanize(words)


def _plain(each: Pictured) -> nodes.Element:
    image = each.image
    image["width"], image["alt"] = "45%", image.get("alt", "")
    words = image.get("title") or image["alt"]
    caption = each.caption or ([nodes.Text(words)] if words else [])
    lines = ([each.picture], caption)
    return div("", *(nodes.paragraph("", "", *line) for line in lines if line))


def draw(block: nodes.Element, canvas: Canvas) -> None:
    items = take(block, "pictures")
    figures: Nodes = []
    for number, item in enumerate(items.children if items else (), 1):
        (picture,), *caption = (paragraph.children for paragraph in item.children)
        image = next(picture.findall(nodes.image))
        for name in ("width", "height", "scale", "align"):
            image.attributes.pop(name, None)
        image["sizes"] = _SIZES
        if is_photo(image["uri"]):
            image["classes"].append("sf-photo")
        content: Nodes = [nodes.paragraph("", "", picture)]
        media = canvas.site.media.get((image["uri"], "text"))
        if media and media.stills and picture is image:  # a link that was typed is kept
            large = canvas.urls.file(media.moving or media.stills[-1].path)
            name = image["alt"] or canvas.labels("Picture {number}", number=number)
            image["alt"] = ""
            content = around(canvas, "thumbnail", [image], large, name)
        content += around(canvas, "caption", [nodes.inline("", "", *caption[0])]) if caption else []
        figures += around(canvas, "figure", content)
    block += around(canvas, "gallery", figures) if figures else []
