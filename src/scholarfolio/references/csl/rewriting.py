"""Cutting a style down to what it prints for papers of one shape.

The engine formats names, dates, numbers and terms well, but errs where something is absent: it
leaves "(2013,)", and drops "n.d." or a publisher. So it gets a style with no choices and no empty
parts. That style also marks the title, the names and the date, and has nothing that makes one
reference depend on another.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from scholarfolio.references.csl import markers
from scholarfolio.references.csl.entry import CARRIERS
from scholarfolio.references.csl.sheet import NAMESPACE, Sheet
from scholarfolio.references.style import Naming

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LIST_OPTIONS = ("subsequent-author-substitute", "second-field-align", "disambiguate", "collapse")
_CONDITIONS = (
    "type", "variable", "is-numeric", "position", "locator", "disambiguate", "is-uncertain-date",
)  # fmt: skip
_NAME_PARTS = {
    "given": (markers.GIVEN, markers.GIVEN_END),
    "family": (markers.FAMILY, markers.FAMILY_END),
}
#: What a shape has if its citation names pages.
CITED_PAGES = ("one page", "several pages")
_TEXT_ONLY = ("text-case", "quotes", "strip-periods")  #: attributes that a group cannot have


class Shape(NamedTuple):
    """The facts about a paper that decide which parts of a style are printed."""

    type: str  #: in CSL
    has: tuple[str, ...]  #: its variables, and the parts of its date
    numeric: tuple[str, ...]  #: the variables that hold numbers
    is_english: bool  #: only English is put in title case
    cut: tuple[str, int] | None  #: the role whose names end in "et al.", and the most shown
    naming: Naming | None  #: for a citation in a text, how it names the authors


class _Result(NamedTuple):
    elements: list[Element]
    asks: bool = False  #: whether a variable was asked for
    filled: bool = False  #: whether one was printed


def rewritten(sheet: Sheet, shape: Shape, locale: str) -> str:
    rewriting = _Rewriting(sheet, shape)
    # What stands round and between citations is added when they are joined.
    outside = ("prefix", "suffix", "vertical-align") if shape.naming else ()
    layout = Element("layout", _attributes(sheet.layout, "delimiter", *outside))
    layout.extend(rewriting.all(sheet.layout).elements)
    # So that the engine gives a list item even for a paper of which the style prints nothing.
    SubElement(layout, "text", value=markers.REFERENCE_END)
    return _style(sheet, locale, rewriting.macros, layout)


def whole(sheet: Sheet, locale: str) -> str:
    """Write a style with nothing cut from its references, for the engine to check."""
    return _style(sheet, locale, sheet.macros.values(), sheet.layout)


def _style(sheet: Sheet, locale: str, macros: Iterable[Element], layout: Element) -> str:
    own = {"xmlns": NAMESPACE, "class": "in-text", "default-locale": locale}
    root = Element("style", sheet.root.attrib | own)
    root.append(fromstring("<info><title>-</title><id>-</id></info>"))
    for terms in sheet.root.findall("locale"):
        if terms.get(_LANG, locale) in (locale, locale.partition("-")[0]):
            root.append(terms)
    root.extend(macros)
    root.append(fromstring('<citation><layout><text value="-"/></layout></citation>'))
    options = {key: v for key, v in sheet.section.items() if not key.startswith(_LIST_OPTIONS)}
    SubElement(root, "bibliography", options).append(layout)
    return tostring(root, encoding="unicode")


def _attributes(element: Element, *without: str) -> dict[str, str]:
    """Adapt an element's attributes to a reference that is one run of text, never underlined."""
    kept = {key: value for key, value in element.items() if key not in without}
    if kept.pop("display", None):
        kept |= {"prefix": " " + kept.get("prefix", ""), "suffix": kept.get("suffix", "") + " "}
    if kept.pop("text-decoration", None) == "underline":
        kept["font-style"] = "italic"
    return kept


class _Rewriting:
    def __init__(self, sheet: Sheet, shape: Shape) -> None:
        self._sheet, self._shape = sheet, shape
        self._printable = set(shape.has)  # A variable that stood in for names is not repeated.
        #: While looking for a substitute: the form of the names that it replaces.
        self._replaced: list[Element] | None = None
        self.macros: list[Element] = []
        #: A style that never asks for the year's letter has it after its first date.
        self._lacks_letter = "year-suffix" in self._printable - sheet.variables
        self._lacks_names = shape.naming is not None  # A citation's first names are marked.

    def _chosen(self, elements: Iterable[Element]) -> Iterator[Element]:
        """Yield the elements, and in place of each choice, those of the branch that holds."""
        for element in elements:
            if element.tag == "choose":
                yield from self._chosen(next((each for each in element if self._holds(each)), ()))
            else:
                yield element

    def all(self, parent: Iterable[Element]) -> _Result:
        results = [self._one(child) for child in self._chosen(parent)]
        return _Result(
            [element for result in results for element in result.elements],
            any(result.asks for result in results),
            any(result.filled for result in results),
        )

    def _one(self, element: Element) -> _Result:
        if element.tag == "group":
            return self._group(_attributes(element), self.all(element))
        if (name := element.get("macro")) is not None:
            return self._group(_attributes(element, "macro"), self.all(self._sheet.macros[name]))
        if element.tag == "names":
            return self._cited_names(element) if self._lacks_names else self._names(element)
        made = Element(element.tag, _attributes(element))
        variable = element.get("variable")
        has_unused_status = "status" in self._printable and "status" not in self._sheet.variables
        if element.get("term") == "no date" and has_unused_status:  # "In press" says more.
            made.attrib = _attributes(element, "term", "plural", "strip-periods")
            variable = "status"
        if variable is None:
            return _Result([made])
        if variable not in self._printable:
            return _Result([], asks=element.tag != "label" and variable != "year-suffix")
        if element.tag == "label" and variable == "locator":
            return _Result(self._page_label(element))
        if element.tag == "label":
            return _Result([_label(made, variable)])
        if self._replaced is not None:
            self._printable.discard(variable)
        if variable in markers.SLOTS:
            return self._slot(element, variable)
        if element.tag == "date":
            return self._date(made, element)
        if variable in CARRIERS:
            made.tag = "text"
            made.set("variable", CARRIERS[variable])
            made.attrib.pop("form", None)
        if variable == "title" or (made.tag == "text" and made.get("text-case") == "title"):
            return self._marked(made)
        return _Result([made], True, True)

    def _holds(self, branch: Element) -> bool:
        shape = self._shape
        true = {"type": (shape.type,), "variable": shape.has, "is-numeric": shape.numeric}
        if self._sheet.section.tag == "citation":
            true["position"] = ("first",)
            true["locator"] = () if self._printable.isdisjoint(CITED_PAGES) else ("page",)
            true["disambiguate"] = ("true",) if shape.naming and shape.naming.with_title else ()
        answers = [
            word in true.get(key, ())
            for key, words in branch.items()
            if key in _CONDITIONS
            for word in words.split()
        ]
        match = branch.get("match", "all")
        return all(answers) if match == "all" else any(answers) == (match == "any")

    def _group(self, attributes: dict[str, str], inner: _Result) -> _Result:
        """Group elements. As in CSL, a group whose variables are all empty is left out whole."""
        if not inner.elements or (inner.asks and not inner.filled):
            return _Result([], inner.asks)
        if attributes.get("text-case") == "title":
            del attributes["text-case"]
            if self._shape.is_english:
                cased = Element("group", prefix=markers.CASE, suffix=markers.CASE_END)
                cased.extend(inner.elements)
                inner = _Result([cased])
        if len(inner.elements) == 1 and not attributes.keys() - {"delimiter"}:
            return _Result(inner.elements, True, True)
        if any(key in attributes for key in _TEXT_ONLY):
            holder = Element("macro", name=f"m{len(self.macros)}")
            self.macros.append(holder)
            made = Element("text", attributes, macro=holder.attrib["name"])
        else:
            made = holder = Element("group", attributes)
        holder.extend(inner.elements)
        return _Result([made], True, True)

    def _marked(self, text: Element) -> _Result:
        """Put markers round a variable: inside any quotes, and outside any change of case."""
        inner = Element("text", variable=text.attrib["variable"])
        if inner.get("variable") == "title" and not self._shape.naming:
            inner.attrib |= {"prefix": markers.TITLE, "suffix": markers.TITLE_END}
        if text.get("text-case", "title") != "title":
            inner.set("text-case", text.attrib.pop("text-case"))
        return self._group(_attributes(text, "variable", "form"), _Result([inner], True, True))

    def _page_label(self, label: Element) -> list[Element]:
        """Write a citation's "p." or "pp.". Any other place, such as "ch. 2", has its own label."""
        if self._printable.isdisjoint(CITED_PAGES):
            return [Element("text", value=label.attrib["prefix"])] if label.get("prefix") else []
        plural = "true" if "several pages" in self._printable else "false"
        return [Element("text", _attributes(label, "variable"), term="page", plural=plural)]

    def _slot(self, element: Element, variable: str) -> _Result:
        """Print the character of a variable that the engine is not given."""
        year = element.find("date-part[@name='year']")
        affixes = {} if year is None else _attributes(year, "name", "form", "range-delimiter")
        slot = Element("text", affixes, value=markers.SLOTS[variable])
        outer = _attributes(element, "variable", "form", "date-parts")
        return self._group(outer, _Result([slot], True, True))

    def _date(self, made: Element, element: Element) -> _Result:
        parts = [deepcopy(part) for part in element if part.get("name") in self._shape.has]
        made.extend(parts)
        if "form" in made.attrib:
            wanted = made.get("date-parts", "year-month-day").split("-")
            made.set("date-parts", "-".join(part for part in wanted if part in self._shape.has))
        elif not parts:
            return _Result([], asks=True)
        letter = ""
        if self._lacks_letter and ("form" in made.attrib or made.findall("*[@name='year']")):
            letter, self._lacks_letter = markers.SLOTS["year-suffix"], False
        made.set("prefix", made.get("prefix", "") + markers.YEAR + letter)
        made.set("suffix", markers.YEAR_END + made.get("suffix", ""))
        return _Result([made], True, True)

    def _cited_names(self, element: Element) -> _Result:
        """Put markers round the names that open a citation, or round what stands for them."""
        self._lacks_names = False
        marks = {"prefix": markers.TITLE, "suffix": markers.TITLE_END}
        marked = self._group(marks, self._names(element))
        self._lacks_names = not marked.elements
        return marked

    def _names(self, element: Element) -> _Result:
        form = [child for child in element if child.tag != "substitute"] or self._replaced or []
        roles = [role for role in element.get("variable", "").split() if role in self._printable]
        if not roles:
            return self._substitute(element, form)
        if "editor-translator" in roles:  # The same people are not named again in either role.
            self._printable -= {"editor", "translator"}
        if self._replaced is not None:
            self._printable.difference_update(roles)
        names = Element("names", _attributes(element), variable=" ".join(roles))
        names.set("suffix", markers.NAMES_END + names.get("suffix", ""))
        names.extend(map(deepcopy, form))
        if (name := names.find("name")) is None:
            names.insert(0, name := Element("name"))
        for which, (start, end) in _NAME_PARTS.items():
            if (part := name.find(f"name-part[@name='{which}']")) is None:
                part = SubElement(name, "name-part", name=which)
            part.set("prefix", part.get("prefix", "") + start)
            part.set("suffix", end + part.get("suffix", ""))
        if self._shape.cut and self._shape.cut[0] in roles:
            self._cut(name, self._shape.cut[1])
        if naming := self._shape.naming:
            _name_as(name, naming)
        if "container-author" in roles:
            return _Result([_with_carrier(names, "container-author")], True, True)
        return _Result([names], True, True)

    def _substitute(self, names: Element, form: list[Element]) -> _Result:
        result, was = _Result([], asks=True), self._replaced
        self._replaced = form
        for child in self._chosen(names.findall("substitute/*")):
            if (found := self._one(child)).elements:
                outer = _attributes(names, "variable", "delimiter")
                result = self._group(outer, found._replace(filled=True))
                break
        self._replaced = was
        return result

    def _cut(self, name: Element, shown: int) -> None:
        rules = self._sheet.root.attrib | self._sheet.section.attrib | name.attrib
        least, first = (rules.get(key, "") for key in ("et-al-min", "et-al-use-first"))
        if least.isdecimal() and first.isdecimal() and 0 < int(least) <= shown + 1:
            shown = min(shown, int(first))
        _show(name, shown)


def _with_carrier(names: Element, role: str) -> Element:
    """Ask for the names under the role that carries them, and keep their own role's label."""
    names.set("variable", CARRIERS[role])
    group = Element("group", {key: names.attrib.pop(key, "") for key in ("prefix", "suffix")})
    for child in list(names):
        if child.tag == "label":
            names.remove(child)
            group.append(Element("text", _attributes(child, "plural"), term=role))
        elif child.tag == "name":
            group.append(names)
    return group


def _show(name: Element, count: int) -> None:
    """Have a list of more than ``count`` names end in "et al."."""
    name.set("et-al-min", str(count + 1))
    name.set("et-al-use-first", str(count))
    name.set("et-al-use-last", "false")


def _name_as(name: Element, naming: Naming) -> None:
    if naming.shown:
        _show(name, naming.shown)
    if naming.with_initials:
        name.set("form", "long")
    if naming.in_sentence:
        name.set("and", "text")


def _label(label: Element, variable: str) -> Element:
    """Rewrite a label as a term where needed, since the engine ignores a label's ``plural``."""
    plural = label.get("plural")
    if plural not in ("always", "never") and variable not in (*CARRIERS, *markers.SLOTS):
        return label
    plural = "always" if variable.startswith("number-of-") and plural != "never" else plural
    term = {"term": variable, "plural": "true" if plural == "always" else "false"}
    return Element("text", _attributes(label, "variable") | term)
