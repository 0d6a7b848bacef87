"""The one picture of a form: finding its address, fetching it, and making a clean copy."""

import io
import re
from typing import NamedTuple

from scholarfolio.forms.request import Request
from scholarfolio.model.problems import quoted
from scholarfolio.outputs.decoding import BadPicture, open_picture
from scholarfolio.sources.attachments import fetch_attachment, is_attachment
from scholarfolio.sources.http import ServiceError
from scholarfolio.storage.cache import digest

_ATTACHED = r"https://(?:github\.com/user-attachments|[\w-]*user-images\.githubusercontent\.com)/"
#: How GitHub writes a picture into an answer, and what it writes until the upload has ended.
_PICTURE = re.compile(
    rf"""<img\b[^<>]*?\bsrc=["']({_ATTACHED}[^"'<>]*)["'][^<>]*>"""
    rf"|!?\[[^\[\]\n]*\]\(({_ATTACHED}[^\s()]*)\)|({_ATTACHED}[^\s<>\"'()]*)"
)
_UNFINISHED = re.compile(r"(?:!\[|<!-- ?)(?:Uploading|Failed to upload)\b")
#: The first bytes of JPEG, PNG, GIF, WebP and HEIC. Some of Pillow's other readers run programs.
_FORMATS = re.compile(rb"(?s)\xff\xd8\xff|(?P<drawn>\x89PNG|GIF8)|RIFF....WEBP|....ftyp")
#: In pixels: more than any page or document shows.
_LONGEST_SIDE = 2400
_HOW = "drag a JPEG or PNG file into the box, and wait until it has uploaded"


class NewPicture(NamedTuple):
    ending: str  #: of its file's name; it has a digest, so that it replaces no other file
    data: bytes


def without_pictures(text: str) -> str:
    return _PICTURE.sub("", text).strip()


def fetch_picture(request: Request, field: str, prose: str) -> NewPicture | None:
    """Fetch the picture of a field, or one that was dropped into the field ``prose``."""
    answers, mistakes = request.answers, request.answers.mistakes
    found = (each for id in (field, prose) for each in _PICTURE.finditer(answers[id]))
    addresses = list(dict.fromkeys(each[each.lastindex or 0] for each in found))
    if unfinished := [id for id in (field, prose) if _UNFINISHED.search(answers[id])]:
        mistakes.add(unfinished[0], f"the picture was not uploaded; delete that line, {_HOW}")
    elif other := without_pictures(answers[field]):
        mistakes.add(
            field, f"{quoted(other)} is no picture that is attached here; delete it, {_HOW}"
        )
    elif len(addresses) > 1:
        mistakes.add(field, f"the form has {len(addresses)} pictures; keep one of them")
    elif addresses and not is_attachment(addresses[0]):
        mistakes.add(field, f"{quoted(addresses[0])} is no picture's address; delete it, {_HOW}")
    elif addresses:
        try:
            source = fetch_attachment(
                addresses[0], request.issue.html, request.http, request.notify
            )
            return _made_anew(source)
        except ServiceError as error:
            mistakes.add(field, f"the picture could not be fetched, since {error}")
        except BadPicture as error:
            mistakes.add(field, f"the file {error}")
    return None


def _made_anew(source: bytes) -> NewPicture:
    """Encode a picture's pixels again, so that nothing else of the file remains."""
    if not (start := _FORMATS.match(source)):
        raise BadPicture("is of a kind that a form does not take; save it as JPEG or PNG")
    image, output = open_picture(source, _LONGEST_SIDE), io.BytesIO()
    suffix = "png" if start["drawn"] or image.mode == "RGBA" else "jpeg"
    image.save(output, suffix, quality=90)
    return NewPicture(f"-{digest(output.getvalue())[:8]}.{suffix}", output.getvalue())
