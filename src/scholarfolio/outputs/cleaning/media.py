"""Choosing the cleaner for a photo, a video or a recording by the file's first bytes."""

import base64
import re
from collections.abc import Callable, Iterable

from scholarfolio.outputs.cleaning import gif, jpeg, matroska, mp4, png, positions, riff, tiff
from scholarfolio.outputs.cleaning.edits import OR_ZIP, CannotClean, Content, Damaged, Edit

#: How many of a file's first bytes tell its format.
HEAD = 4096
#: Most cameras' raw files begin as any TIFF does.
_RAW_SUFFIX = re.compile(r"\.(3fr|arw|cr2|dcr|dng|erf|iiq|kdc|mos|nef|nrw|pef|sr2|srf|srw)")
_DATA_ADDRESS = re.compile(r"(data:[\w/+.-]*(?:;[\w=-]+)*;base64,)([A-Za-z0-9+/\s]*+=*)")


def _refuse(content: Content) -> Iterable[Edit]:
    raise CannotClean(
        "a camera's raw file or a Photoshop file may say where and with what it was made, and "
        f"that cannot be erased; save it as JPEG or PNG, {OR_ZIP}"
    )


_CLEANERS: dict[bytes, Callable[[Content], Iterable[Edit]]] = {
    rb"II\*\0....CR|IIR[OS]\x08\0|MMOR\0|IIU\0|II\x1a\0\0\0HEAP|FUJIFILMCCD|FOVb|\0MRM": _refuse,
    rb"8BPS\0|....ftypcrx ": _refuse,
    rb"\xff\xd8\xff": jpeg.edits,
    rb"\x89PNG\r\n\x1a\n": png.edits,
    rb"GIF8[79]a": gif.edits,
    rb"RIFF....WEBP": riff.webp_edits,
    rb"II[*+]\0|MM\0[*+]": tiff.edits,
    rb"\0\0\0\x0c(?:JXL |jP  )": jpeg.boxed_edits,
    # Old QuickTime files have no "ftyp". Text never has a zero byte among its first twelve.
    rb"(?=.{0,11}\0)....(?:ftyp|moov|mdat)|\0\0..(?:wide|free|skip|pnot)": mp4.edits,
    rb"\x1a\x45\xdf\xa3": matroska.edits,
    rb"RIFF....AVI ": riff.avi_edits,
    rb"OggS\0|FLV\x01|\x30\x26\xb2\x75|ID3[\2-\4]|fLaC|RIFF....WAVE": positions.check_tags,
    rb"(?=.{0,8}\0)(?:....)?G(?:.{187}G.{187}G|.{191}G.{191}G)": positions.check_stream,
}


def media_edits(content: Content, suffix: str = "") -> list[Edit]:
    """List the edits that clean a file, in order. A file of any other format needs none."""
    head = content[:HEAD]
    for start, cleaner in _CLEANERS.items():
        if re.match(start, head, re.DOTALL):
            if cleaner is tiff.edits and _RAW_SUFFIX.fullmatch(suffix):
                cleaner = _refuse
            try:
                return content.real_changes(cleaner(content))
            except RecursionError:
                raise Damaged from None
    return []


def clean_base64(text: str, clean_other: Callable[[bytes], bytes]) -> str:
    """Clean a file that is embedded as base64. ``clean_other`` gets any that has no edits."""
    try:
        source = base64.b64decode(text + "==")
        edits = media_edits(content := Content(source))
        cleaned = content.edited(edits) if edits else clean_other(source)
    except (ValueError, CannotClean):
        raise CannotClean(
            "it holds a picture whose private details cannot be erased; "
            "put that picture in again as JPEG or PNG"
        ) from None
    return text if cleaned == source else base64.b64encode(cleaned).decode()


def clean_data_addresses(text: str, clean_other: Callable[[bytes], bytes]) -> str:
    """Clean each file that the text embeds as a ``data:`` address."""
    return _DATA_ADDRESS.sub(lambda found: found[1] + clean_base64(found[2], clean_other), text)
