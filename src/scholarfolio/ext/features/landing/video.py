"""{video}: a file, or a player from YouTube or Vimeo that is loaded only when it is clicked."""

import re
from posixpath import basename, relpath
from typing import NamedTuple
from urllib.parse import parse_qs, quote

from docutils import nodes

from scholarfolio.content.reading.site_files.files import VIDEO_SUFFIXES, Unusable, find_file
from scholarfolio.ext.core.canvas import Canvas, Nodes
from scholarfolio.ext.features.landing.pieces import TypedBlock, around, take
from scholarfolio.ext.files.named import admit
from scholarfolio.model.links import Link, has_scheme, is_allowed_url

OPTIONS: tuple[str, ...] = ("title", "image")
_YOUTUBE = re.compile(
    r"https?://(?:youtu\.be/|(?:\w+\.)?youtube(?:-nocookie)?\.com/"
    r"(?:(?:embed|shorts|live|v)/|watch/?\?(?:[^#]*&)?v=))([\w-]{11})(?![\w-])",
    re.ASCII | re.IGNORECASE,
)
_VIMEO = re.compile(
    r"https?://(?:\w+\.)?vimeo\.com/(?:(?:[\w-]+/)*videos?/|channels/[\w-]+/)?(\d+)(?:/([\da-f]+))?",
    re.ASCII | re.IGNORECASE,
)


class Player(NamedTuple):
    host: str
    address: str


def player_for(address: str) -> Player | None:
    """Return the player for a video's address, starting at the moment that the address names."""
    query = {k: v[0] for k, v in parse_qs(re.sub("[?#]", "&", address)).items()}
    time = re.findall(r"(\d{1,6})([hms]?)", query.get("t") or query.get("start", ""))
    start = sum(int(number) * {"h": 3600, "m": 60}.get(unit, 1) for number, unit in time)
    if (found := _YOUTUBE.match(address)) and found[1] != "videoseries":
        embed = f"https://www.youtube-nocookie.com/embed/{found[1]}?autoplay=1"
        return Player("YouTube", f"{embed}&start={start}" if start else embed)
    if found := _VIMEO.match(address):
        key = quote(found[2] or query.get("h", ""))  # of an unlisted video
        embed = f"https://player.vimeo.com/video/{found[1]}?autoplay=1&dnt=1"
        embed = f"{embed}&h={key}" if key else embed
        return Player("Vimeo", f"{embed}#t={start}s" if start else embed)
    return None


def read(typed: TypedBlock) -> Nodes:
    source, title = typed.argument.strip("<>"), typed.options.text("title")
    if re.match(r"(www\.)?(youtu\.be|youtube\.com|vimeo\.com)/", source):
        source = f"https://{source}"
    try:
        link = _link(typed, source, title)
    except Unusable as cause:
        typed.options.complain(typed.options.location, str(cause), "link")
        plain = nodes.paragraph("", "", nodes.reference("", title or source, refuri=source))
        return [plain, *typed.body] if is_allowed_url(source) else typed.body
    line = nodes.paragraph("", "", link, part="link", title=title)
    return [*typed.picture(or_video=False), line, *typed.body]


def _link(typed: TypedBlock, source: str, title: str) -> nodes.reference:
    if player_for(source):
        return nodes.reference("", title or source, refuri=source)
    if has_scheme(source):
        raise Unusable(
            f'"{source}" is not one video on YouTube or Vimeo, and pages load nothing from other '
            "hosts; save the video in the site, or write an ordinary link"
        )
    if not source.lower().endswith((*VIDEO_SUFFIXES, ".m4v", ".mov")):
        raise Unusable("{video} needs an MP4 or WebM file, or a YouTube or Vimeo address, after it")
    path = find_file(typed.edition.root, source, [typed.folder, ""])
    typed.edition.env.note_dependency(typed.edition.root / path)
    admit(typed.edition, path, typed.edition.env.docname)
    address = quote(relpath(f"/{path}", f"/{typed.folder}"))
    link = nodes.reference("", title or basename(path), refuri=address, file=Link("", path))
    link.source, link.line = typed.document["source"], typed.options.location.line
    return link


def draw(block: nodes.Element, canvas: Canvas) -> None:
    if not (line := take(block, "link")):
        return
    link, poster = next(line.findall(nodes.reference)), take(block, "picture")
    player = None if "file" in link else player_for(link["refuri"])
    address = link["refuri"] if player else canvas.urls.to(link["file"])
    if player or poster:
        shown = around(canvas, "cover", [poster] if poster else [], address, player, line["title"])
    else:
        shown = [canvas.html("landing", "video_file", address, line["title"])]
    caption = around(canvas, "caption", block.children) if block.children else []
    block[:] = around(canvas, "video", [*shown, *caption])
