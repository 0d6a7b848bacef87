"""The last step: Markdown laid out as a careful person would type it."""

import re
import textwrap

from scholarfolio.importers.markup import myst

_ITEM = r"[ \t]*(?:[-*+]|\d+[.)]) "
_BOX = r"(?:div|center|section|details|figure|table|[uod]l|blockquote|d-\w+)\b"
_RULE = r" {0,3}(?:(?:[-*_] *){3,})"


def hold_indented_code(text: str, shield: myst.Shield) -> str:
    if "    " not in text and "\t" not in text:
        return text
    lines = text.split("\n")
    for token in reversed(myst.BLOCK_PARSER.parse(text)):
        if token.type == "code_block" and token.map and token.level == 0:
            start, end = token.map
            before = "\n".join(lines[:start])
            if len(re.findall(f"<{_BOX}", before)) > len(re.findall(f"</{_BOX}", before)):
                continue  # HTML, indented inside an element that is still open
            # What a template tag left behind is indented by accident, and is not code.
            is_code = "\ufdd0" not in token.content
            content = token.content.rstrip("\n")
            lines[start:end] = [shield.hold(f"```\n{content}\n```") if is_code else content]
    return "\n".join(lines)


def tidy_lines(text: str) -> str:
    text = re.sub(r"(?m)^(#{2,6})(?=[^\s#])", r"\1 ", text)  # kramdown needs no space
    text = re.sub(r"(?m)(?<=\S)(?: {2,}|[ \t]*\\\\[ \t]*)$", "<br>", text)
    text = re.sub(r"(?m)[ \t]+$", "", text)
    text = re.sub(r"(?m)^(?:[ \t]*<br>)+[ \t]*", "", text)
    text = re.sub(r"(?m)^[^|\n].*<br>.*$", _break_lines, text)
    # A backslash at the end of a paragraph, or before a list or heading, would be shown.
    text = re.sub(rf"<break>(?=\n\n|\n?\Z|\n(?:{_ITEM}|#|=+$|-+$))", "", text, flags=re.M)
    text = text.replace("<break>", "\\")
    # Only a list that starts at 1 may follow a sentence directly.
    text = re.sub(rf"(?m)^(?!{_ITEM}|\s)(.+)\n(?=\d+\. .*\n\d+\. )", r"\1\n\n", text)
    text = textwrap.dedent(re.sub(r"\n{3,}", "\n\n", text).strip("\n"))
    return text if re.match(_ITEM, text) else text.lstrip(" ")


def _break_lines(line: re.Match[str]) -> str:
    if line[0].startswith("#"):
        return line[0].replace("<br>", " ").rstrip()
    margin = re.match(rf"{_ITEM}|[ \t>]*", line[0])
    indent = re.sub(r"[^>\s]", " ", margin[0]) if margin else ""
    text = re.sub(r"(?:\s*<br>)+$", "<break>", line[0])
    return re.sub(r"(?:\s*<br>\s*)+", f"<break>\n{indent}", text)


def level_headings(text: str, top: int, title: str = "") -> str:
    """Start at level ``top`` and skip none. A first heading that repeats the title goes."""
    lines, tokens = text.split("\n"), myst.BLOCK_PARSER.parse(text)
    edits, above = [], list[int]()
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and token.level == 0:
            words = " ".join(tokens[index + 1].content.split())
            words = re.sub(r"^\*\*([^*]+)\*\*$", r"\1", words)
            if not words or (index == 0 and myst.plain(words).casefold() == title.casefold()):
                edits.append((token.map, ""))
                continue
            above = [level for level in above if level < int(token.tag[1])] + [int(token.tag[1])]
            edits.append((token.map, f"\n{'#' * min(top + len(above) - 1, 6)} {words}\n"))
    for (start, end), heading in reversed(edits):
        lines[start:end] = [heading]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
    # docutils allows no rule at either end of a section.
    text = re.sub(rf"(?m)(\A|^#.*\n\n|^{_RULE}\n+)(?:{_RULE}(?:\n+|\Z))+", r"\1", text)
    return re.sub(rf"(?m)^{_RULE}(?:\n+(?=#)|\n*\Z)", "", text).strip("\n")
