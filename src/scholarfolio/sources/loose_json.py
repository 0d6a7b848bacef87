"""Reading JSON in which any value may be missing, null or of another shape than documented."""

from typing import Any


def dig(data: Any, *path: str) -> Any:
    """Follow keys. Where there is a list in place of one value, take its first."""
    for key in path:
        data = first(data)
        data = data.get(key) if isinstance(data, dict) else None
    return data


def first(data: Any) -> Any:
    return next(iter(data), None) if isinstance(data, list) else data


def text_at(data: Any, *path: str) -> str:
    value = first(dig(data, *path))
    return str(value).strip() if type(value) in (str, int) else ""


def list_at(data: Any, *path: str) -> list[Any]:
    value = dig(data, *path)
    return value if isinstance(value, list) else [value] if value else []
