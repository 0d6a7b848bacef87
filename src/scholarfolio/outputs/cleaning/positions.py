"""Finding positions in a recording, and refusing one from which they cannot be erased."""

import re

from scholarfolio.outputs.cleaning.edits import OR_ZIP, CannotClean, Content, Edit

#: A position in the form of ISO 6709, which phones and ffmpeg write.
_ISO_POSITION = re.compile(rb"[+-]\d{1,2}\.\d{2,}[+-]\d{1,3}\.\d{2,}")
#: A position as drones and dashboard cameras write it into subtitles.
SUBTITLED_POSITION = re.compile(
    rb"(?i)G[PN](?:RMC|GGA),|\b(?:GPS|HOME|lat(?:itude)?|longt?itude|lon)\b[ :=(\[]*[NSEW+-]?"
    rb"\d+\.\d|\d\.\d{4,}\D{1,12}\d{1,5}\.\d{4}"
)
_TAGS = 65_536
#: AVCHD camcorders write their details, with any position, into the frames. Dashboard cameras
#: write the sentences of their receiver.
_IN_STREAM = re.compile(rb"\x66MDPM|\$G[PN]RMC,|freeGPS |LIGOGPSINFO")


class HasDataTrack(CannotClean):
    def __init__(self) -> None:
        super().__init__(
            "it holds data that may say where it was recorded, and that cannot be erased; "
            f"export it as MP4 or M4A, {OR_ZIP}"
        )


def check_tags(content: Content) -> list[Edit]:
    """Check Ogg, FLV, WMV, MP3, FLAC or WAV, to which converters carry a phone's position over."""
    if _ISO_POSITION.search(content[:_TAGS].replace(b"\0", b"")):  # WMV's tags are UTF-16
        raise HasDataTrack
    return []


def check_stream(content: Content) -> list[Edit]:
    """Check an MPEG transport stream, such as a camcorder's .mts file."""
    if any(map(_IN_STREAM.search, content.blocks(0, content.size))):
        raise HasDataTrack
    return []
