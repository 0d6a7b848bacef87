"""Telling the fences of directives from those of code, in Markdown that is not yet parsed."""

import re
from collections.abc import Sequence

#: The languages that R Markdown, Quarto and Pandoc write in braces, as MyST does a directive.
CHUNK_LANGUAGES = (
    "r", "rcpp", "python", "julia", "matlab", "octave", "stan", "stata", "sas", "sql", "ojs",
    "bash", "sh", "shell", "zsh", "console", "powershell", "c", "cpp", "c++", "fortran", "go",
    "haskell", "java", "perl", "ruby", "rust", "scala", "js", "javascript", "typescript", "css",
    "html", "xml", "json", "yaml", "yml", "toml", "ini", "markdown", "latex", "tex", "bibtex",
)  # fmt: skip
FENCE = re.compile(
    r"^[ \t>]*+(?:(?:[-*+:]|\d{1,9}[.)])[ \t]++)*+"  # in a quotation or a list
    r"(?P<fence>`{3,}+(?!.*`)|~{3,}|:{3,})(?P<info>.*)",
    re.MULTILINE,
)
_CODE = re.compile(r"\{(?:code(?:-\w+)?|sourcecode|eval-rst|math|mermaid|raw|literalinclude)\}")


def holds_markdown(fence: str, info: str) -> bool:
    """``info`` is what follows the opening fence."""
    if _CODE.match(info):
        return False
    directive = re.match(r"\{([\w:-]+)\}", info)
    return fence[0] == ":" or bool(directive and directive[1].lower() not in CHUNK_LANGUAGES)


def end_of_code(text: str, opening: re.Match[str], around: Sequence[str]) -> int:
    """Find where a block of code ends: at its own fence, or before one of those ``around`` it."""
    for line in FENCE.finditer(text, opening.end()):
        if not line["info"].strip():
            if line["fence"].startswith(opening["fence"]):
                return line.end()
            if line["fence"].startswith(tuple(around)):
                return line.start()
    return len(text)
