"""Taking home folders out of text that a program wrote."""

import re
from typing import Any

#: A path starts after no letter, unless the letter ends a terminal's code for a colour.
_START = r"(?:(?<![\w.~/-])|(?<=\dm)|(?<=file://)|(?<=file:///))"
_HOME = re.compile(
    rf"{_START}(?:(?:/mnt/\w|/cygdrive/\w|/?[A-Za-z]:)[\\/]+(?i:Users|Documents and Settings)[\\/]+"
    r"(?:[^\\/\n\"'<>:]{1,64}(?=[\\/])|[\w.@-]+)"
    r"|(?:/[\w.-]+){0,3}?/(?:home\d*|homes|[Uu]sers)/[\w.@-]+)"
)


def without_home(text: str) -> str:
    """Write "~" for each home folder, whose name is its owner's account."""
    return _HOME.sub("~", text) if re.search("(?i)home|users|documents", text) else text


def without_home_folders(output: dict[str, Any]) -> dict[str, Any]:
    """Return the texts of a notebook's output, with "~" for each home folder in them."""

    def cleaned(value: Any) -> Any:
        return [*map(cleaned, value)] if isinstance(value, list) else without_home(str(value))

    words = {k: cleaned(v) for k, v in output.items() if k in ("text", "traceback", "evalue")}
    if data := output.get("data"):
        words["data"] = {k: cleaned(v) if k.startswith("text/") else v for k, v in data.items()}
    return words
