"""The little of a page's CSS that says how its text is laid out, and whether it is shown."""

import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from scholarfolio.cv_import.readers.flow import Look
from scholarfolio.cv_import.readers.limits import MAX_CHARACTERS
from scholarfolio.storage.saved_text import read_saved_text

#: What browsers and the common frameworks define, since a saved page seldom has its style sheets.
_USUAL = """
b, strong, th, .fw-bold, .font-weight-bold, .font-bold, .bold { font-weight: bold }
i, em, cite, var, .fst-italic, .font-italic, .italic { font-style: italic }
u, .underline { text-decoration: underline } .smallcaps { font-variant: small-caps }
sup { vertical-align: super } sub { vertical-align: sub }
big { font-size: 120% } small { font-size: 85% } center, .text-center { text-align: center }
.hidden, .d-none, .is-hidden, .sr-only, .visually-hidden, .screen-reader-text, .skip-link,
.headerlink, .anchorjs-link, .material-icons, .material-symbols-outlined { display: none }
.float-right, .float-end, .float-left, .float-start, .pull-right, .pull-left { float: right }
.row, .d-flex, .flex, .columns, .grid { display: flex } .d-block { display: block }
.flex-column, .flex-col { flex-direction: column }
"""
_SIMPLE_SELECTOR = re.compile(r"[.#]?[\w-]+|\w+\.[\w-]+")
_SHOWN_WHEN_WIDE = re.compile(
    r"d-(?:sm|md|lg|xl)-(?!none)|(?:sm|md|lg|xl):(?:block|flex|inline|grid)"
)
_SIZE = re.compile(r"(\d{1,3}(?:\.\d*)?|\.\d+)(px|pt|r?em|%)")
_POINTS = {"px": 0.75, "pt": 1, "em": 12, "rem": 12, "%": 0.12}
_NAMED_SIZES = {"small": 0.85, "large": 1.2, "larger": 1.2, "x-large": 1.5, "xx-large": 2}
_FONT_SIZES = {"1": 0.7, "2": 0.85, "4": 1.15, "5": 1.5, "6": 2, "7": 3, "-1": 0.85}
_FONT_SIZES |= {"+1": 1.15, "+2": 1.5, "+3": 2, "+4": 3}

Properties = dict[str, str]


class Styles:
    """The rules for one tag, class or id. Those with a context or a condition are passed over."""

    def __init__(self, soup: BeautifulSoup, folder: Path) -> None:
        self._rules: dict[str, Properties] = {}
        for sheet in (_USUAL, *_sheets(soup, folder)):
            for selectors, body in _outer_rules(sheet):
                properties = _properties(body)
                for selector in filter(
                    _SIMPLE_SELECTOR.fullmatch, map(str.strip, selectors.split(","))
                ):
                    self._rules.setdefault(selector, {}).update(properties)

    def of(self, tag: Tag) -> Properties:
        classes = tag.get_attribute_list("class")
        selectors = [
            tag.name,
            *(f"{n}.{c}" for n in ("", tag.name) for c in classes),
            f"#{tag.get('id')}",
        ]
        found = {"text-align": str(tag["align"]).lower()} if tag.has_attr("align") else {}
        for selector in selectors:
            found |= self._rules.get(selector, {})
        is_opened = {"active", "show", "open"}.intersection(classes) or tag.name in ("html", "body")
        if found.get("display") == "none" and (
            is_opened or any(map(_SHOWN_WHEN_WIDE.match, classes))
        ):
            del found["display"]
        return found | _properties(str(tag.get("style", "")))


def _sheets(soup: BeautifulSoup, folder: Path) -> Iterator[str]:
    """Give the page's own style sheets, and those that were saved in its folder."""
    seen = set()
    for tag in soup.find_all(["style", "link"]):
        name = str(tag.get("href", "")).partition("?")[0]
        if tag.get("media") == "print" or tag.find_parent("noscript"):
            continue
        if tag.name == "style":
            yield tag.get_text()
        elif re.fullmatch(r"\w[\w./ -]{0,200}\.css", name):
            path = (folder / name).resolve()
            is_own = path.is_relative_to(folder.resolve()) and path.is_file()
            if is_own and path not in seen and path.stat().st_size < MAX_CHARACTERS:
                seen.add(path)
                yield read_saved_text(path)


def _outer_rules(sheet: str) -> Iterator[tuple[str, str]]:
    depth, selectors = 0, ""
    sheet = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", sheet)
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", sheet):
        if brace == "{" and not depth:
            selectors = text.rpartition(";")[2]
        elif brace == "}" and depth == 1:
            yield selectors, text
        depth = max(depth + (1 if brace == "{" else -1), 0)


def _properties(body: str) -> Properties:
    pairs = (each.partition(":") for each in body.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}


def is_hidden(tag: Tag, css: Properties) -> bool:
    is_unseen = css.get("display") == "none" or css.get("visibility") == "hidden"
    return is_unseen or tag.has_attr("hidden") or css.get("mso-hide") == "all"


def has_columns(css: Properties) -> bool:
    is_flexible = css.get("display") in ("flex", "table-row") or "grid-template-columns" in css
    return is_flexible and not css.get("flex-direction", "").startswith("column")


def has_rule(css: Properties) -> bool:
    return bool(re.search("solid|double", css.get("border-bottom", "")))


def look_inside(tag: Tag, css: Properties, look: Look) -> Look:
    changes = {
        "bold": ("font-weight", "bold|[6-9]00"),
        "italic": ("font-style", "italic|oblique"),
        "underline": ("text-decoration", "underline"),
        "small_caps": ("font-variant", "small-caps"),
        "superscript": ("vertical-align", "super"),
        "subscript": ("vertical-align", "sub"),
    }
    look = look.styled(
        **{name: bool(re.match(on, css[key])) for name, (key, on) in changes.items() if key in css}
    )
    if "text-align" in css:
        look = look._replace(is_centred=css["text-align"] == "center")
    size = css.get("font-size", "")
    if found := _SIZE.fullmatch(size):
        base = look.size if found[2] in ("em", "%") else 1
        return look._replace(size=base * float(found[1]) * _POINTS[found[2]] / 12)
    typed = _FONT_SIZES.get(str(tag.get("size"))) if tag.name == "font" else None
    return look._replace(size=typed or _NAMED_SIZES.get(size, look.size))


def left_margin(css: Properties) -> float:
    found = _SIZE.fullmatch(css.get("margin-left", ""))
    return float(found[1]) * _POINTS[found[2]] if found else 0
