"""A picture from outside, made anew before it is kept among a site's sources."""

import warnings

from scholarfolio.outputs.pictures import TooLarge, _decoded, _encoded, _opened, _within

#: The longest side in pixels: more than any page or document shows.
_LONGEST_SIDE = 2400
#: By Pillow's name of a format, whether it is one for photos.
_FORMATS = {"JPEG": True, "MPO": True, "HEIF": True, "WEBP": True, "PNG": False, "GIF": False}


class CannotKeep(Exception):
    """The message follows the words "the file"."""


def kept_copy(source: bytes) -> tuple[str, bytes]:
    """Encode a picture's pixels again, upright, so that nothing else of the file remains.

    Return the copy's suffix and content.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            is_photo = _FORMATS[str(_opened(source).format)]
            image, _ = _decoded(source, lambda size: max(size) // (2 * _LONGEST_SIDE))
    except TooLarge as cause:
        raise CannotKeep(str(cause)) from None
    except Exception:  # Pillow's decoders raise many kinds
        raise CannotKeep("is no picture that can be read; save it as JPEG or PNG") from None
    image = _within(image, _LONGEST_SIDE, _LONGEST_SIDE)
    if is_photo and image.mode == "RGB":
        return ".jpg", _encoded(image, "jpeg", 90).data
    return ".png", _encoded(image, "png", 90).data
