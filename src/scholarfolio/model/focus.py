"""The values of ``focus``, which names the part of a picture that every crop keeps."""

#: Each value's point, as shares of the picture's width and height. None leaves the height to us.
FOCUS_POINTS: dict[str, tuple[float, float | None]] = {
    "top": (0.5, 0),
    "bottom": (0.5, 1),
    "left": (0, None),
    "right": (1, None),
    "center": (0.5, 0.5),
}
