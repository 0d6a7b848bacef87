"""Where kramdown and Hugo's Markdown differ from MyST."""

import html
import re

import emoji
from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.conversion import Conversion
from scholarfolio.importers.old import samples
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.problems import quoted

_MATH = re.compile(
    r"\$\$(?P<dollars>(?:[^\n]|\n(?!\s*\n))+?)\$\$"
    r"|\\\\\[(?P<display>.+?)\\\\\]|\\{1,2}\((?P<inline>[^\n]+?)\\{1,2}\)",
    re.S,
)
_WORDS = re.compile(r"(?=.*[^\W\d_]{4})(?:[^\W_]|[ ,.;:'’&-])+")
_ENVIRONMENT = re.compile(r"(?ms)^\\begin\{(equation|align|gather|multline)(\*?)\}.*?\\end\{\1\2\}")
_PARAGRAPH = re.compile(r"(?:[^\n]*\S[^\n]*\n?)+")
_TABLE_RULE = re.compile(r"[|+:=\s-]*[-=]{2}[|+:=\s-]*|(\| ?:?-:? ?)+\|?")
_ATTRIBUTES = r"\{:[^{}\n]*\}"  # kramdown's {: .wide}, and its extensions such as {::nomarkdown}
_HUGO_ATTRIBUTES = r"""\{ ?(?:(?:[.#][\w-]+|[\w-]+=(?:"[^"\n]*"|'[^'\n]*')) ?)+\}"""
_DEFINITION = re.compile(
    r"""(?m)^ {0,3}\[([^\]^][^\]]*)\]:[ \t]*<?([^\s>]+)>?(?:[ \t]+["'(].*)?$"""
)
#: An emoji's code, but not the middle of a ratio, such as 1:100:1000.
_EMOJI = re.compile(r"(?<![A-Za-z0-9]):[\w+-]+:|:[\w+-]+:(?![A-Za-z0-9])")
_ADDRESS = re.compile(r"(?<![^\s(])https?://(?:[^\s<>()\ufdd0]|\([^\s<>()]*\))*[\w/=#-]")


def language(info: str, job: Conversion) -> str:
    """Return a code block's language, or "text" if Sphinx cannot highlight it."""
    if not (name := re.match(r"\{?\.?([\w+#-]+)", info)):
        return ""
    try:
        find_lexer_class_by_name(name[1].lower())
    except ClassNotFound:
        if name[1] not in ("plaintext", "txt", "plain"):
            job.note(Fate.LOST, f"the {name[1]} block is shown as plain code", f"```{info}")
        return "text"
    return name[1].lower()


def hold_mathematics(text: str, job: Conversion) -> str:
    def convert(found: re.Match[str]) -> str:
        latex = next(group for group in found.groups() if group).strip()
        if found["inline"] and found[0][1] == "(" and _WORDS.fullmatch(latex):
            return f"({latex})"  # Markdown's escaped brackets
        before = text[: found.start()].rpartition("\n")[2]
        alone = not before.strip() and not text[found.end() :].partition("\n")[0].strip()
        if found["display"] or (found["dollars"] and alone):
            held = job.shield.hold(f"$$\n{latex}\n$$")
            return f"\n{before}{held}\n" if alone else f"\n\n{held}\n\n"
        latex = " ".join(latex.split())
        return job.shield.hold(f"{{math}}`{latex}`" if latex[:1].isdigit() else f"${latex}$")

    text = job.shield.hold_all(_ENVIRONMENT, _MATH.sub(convert, text))
    return job.shield.hold_formulas(text)


def drop_comments(text: str, job: Conversion) -> str:
    def drop(found: re.Match[str]) -> str:
        words = found[1] or found[2] or ""
        if len(words.split()) > 4:  # not <!--more--> or a label
            job.note(Fate.HIDDEN, f"the comment {quoted(job.shield.release(words))}", found[0])
        return ""

    return re.sub(r"(?s)<!--(.*?)-->|\{::comment\}(.*?)\{:/(?:comment)?\}", drop, text)


def drop_filler(text: str, job: Conversion) -> str:
    def unless_filler(paragraph: re.Match[str]) -> str:
        if re.fullmatch(r"(share|commentable|editable|draft): (true|false)\s*", paragraph[0]):
            return job.drop(paragraph[0].strip(), "is a setting that slid out of the front matter")
        if not samples.has_filler(paragraph[0]):
            return paragraph[0]
        job.note(Fate.DEMO, quoted(job.shield.release(paragraph[0])), paragraph[0])
        return ""

    return _PARAGRAPH.sub(unless_filler, text)


def convert_callouts(text: str, job: Conversion) -> str:
    """Convert GitHub's ``> [!NOTE]``, and kramdown paragraphs whose class draws a box."""

    def unquoted(lines: str) -> str:
        return re.sub(r"(?m)^> ?", "", lines)

    def boxed_if_marked(found: re.Match[str]) -> str:
        lines = found[0]
        box = re.search(r"(?m)^\{:[^}\n]*\.(?:notice(?:--(\w+))?|block-(\w+))[^}\n]*\}\s*", lines)
        if not box:
            return lines
        body = re.sub(r"(?m)^#+ (.*)", r"**\1**\n", unquoted(lines.replace(box[0], "")))
        return job.admonition(box[1] or box[2] or "", body)

    text = re.sub(
        r"(?m)^> ?\[!(\w+)\][+-]?(.*)\n?((?:>.*\n?)*)",
        lambda found: job.admonition(found[1], unquoted(found[3]), found[2].strip()),
        text,
    )
    return _PARAGRAPH.sub(boxed_if_marked, text)


def drop_attributes(text: str) -> str:
    """Drop the attributes that style one theme's page, but keep an image's width."""
    text = re.sub(r"(?m)^[-*1]\.? .*\n\{:\s*toc\s*\}\n?", "", text)
    sized = r"""(!\[[^\]]*\]\([^)]*\))\{:[^{}\n]*?\bwidth=["']?(\d+)(?:px)?["'\s][^{}\n]*\}"""
    text = re.sub(sized, r"\1{width=\2px}", text)
    either = f"(?:{_ATTRIBUTES}|{_HUGO_ATTRIBUTES})"
    text = re.sub(rf"(?m)^[ \t]*{either}[ \t]*(?:\n|\Z)", "", text)
    text = re.sub(rf"(?m)^(#.*?)[ \t]*{either}[ \t]*$", r"\1", text)
    return re.sub(_ATTRIBUTES, "", text)


def convert_tables(text: str) -> str:
    """Convert kramdown's tables, which may lack a header or have rules between rows."""

    def convert(table: re.Match[str]) -> str:
        rows = table[0].rstrip("\n").split("\n")
        if not (cells := [row for row in rows if not _TABLE_RULE.fullmatch(row)]):
            return table[0]
        width = len(re.findall(r"(?<!\\)\|(?!\s*$)", cells[0]))
        second = [*rows, ""][rows.index(cells[0]) + 1]
        if not _TABLE_RULE.fullmatch(second):
            return "\n".join(["|" + " |" * width, "|" + "---|" * width, *cells, ""])
        rule = second.replace("+", "|").replace("=", "-")
        fits = len(re.findall(r"-+", rule)) == width
        return "\n".join([cells[0], rule if fits else "|" + "---|" * width, *cells[1:], ""])

    return re.sub(r"(?:\A|(?<=\n\n))(?:\|.*\|.*(?:\n|\Z))+", convert, text)


def drop_abbreviations(text: str, job: Conversion) -> str:
    return re.sub(r"(?m)^\*\[[^\]\n]+\]:.*", lambda found: job.drop(found[0]), text)


def inline_references(text: str) -> str:
    """Write out each link's target, since definitions would clash where pages are joined."""
    targets = {label.lower(): target for label, target in _DEFINITION.findall(text)}

    def inline(found: re.Match[str]) -> str:
        target = targets.get((found[2] or found[1]).lower())
        return myst.link(found[1], target) if target else found[0]

    reference = r"(?<!\\)\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?![(\[]))"
    return re.sub(reference, inline, _DEFINITION.sub("", text)) if targets else text


def convert_text(text: str, job: Conversion) -> str:
    """Convert emoji codes, entities and bare addresses. Escape what only MyST takes for syntax."""
    text = re.sub(r"&(?!amp;#?\w+;)#?\w+;", _character, text)
    text = re.sub(r"(?<=\]\()[^()\s]+|<https?://\S+>", lambda t: job.shield.hold(t[0]), text)
    text = _EMOJI.sub(lambda code: emoji.emojize(code[0], language="alias"), text)
    text = re.sub(r"(?<!\\)\{(?=[\w:+-]+\}\ufdd0)", r"\\{", text)  # before code, a role
    text = job.shield.hold_all(myst.LINK, text)
    text = _ADDRESS.sub(lambda found: job.shield.hold(f"<{myst.unescape(found[0])}>"), text)
    return re.sub(r"(?m)^( {0,3})(%|\+\+\+|:::|\((?=.+\)=$))", r"\1\\\2", text)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return entity[0] if character in "<>*_[]`|\\$#" else character.replace("\xa0", " ")
