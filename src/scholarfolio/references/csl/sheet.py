"""Reads a .csl file, and rewrites it for the engine.

A rewritten style serves one type of paper. It has no branches for other types, no list numbers,
and nothing that makes one reference depend on another. It marks the title and the names.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

from scholarfolio.references.csl import markers
from scholarfolio.references.csl.entry import CARRIERS, VARIABLES
from scholarfolio.storage.cache import digest

_NAMESPACE = "http://purl.org/net/xbiblio/csl"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_ABSENT = "printing-number"  #: a variable that no entry has, and that any element may name
_LIST_OPTIONS = ("subsequent-author-substitute", "second-field-align", "disambiguate", "collapse")
_CONDITIONS = (
    "type", "variable", "is-numeric", "position", "locator", "disambiguate", "is-uncertain-date",
)  # fmt: skip
_NAME_PARTS = {
    "given": (markers.GIVEN, markers.GIVEN_END),
    "family": (markers.FAMILY, markers.FAMILY_END),
}


class StyleFault(Exception):
    """What is wrong with a style, to follow its name in a message."""


class Variant(NamedTuple):
    type: str  #: in CSL
    role: str = ""  #: whose list is cut short, if any
    shown: int = 0  #: how many of them, at most, come before "et al."


class Sheet:
    def __init__(self, source: bytes) -> None:
        try:
            root = fromstring(source.lstrip())
        except (ParseError, LookupError, ValueError) as error:
            raise StyleFault(f"is not a whole CSL file ({error})") from None
        if root.tag != f"{{{_NAMESPACE}}}style":
            raise StyleFault("is not a CSL style")
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        self.digest = digest(source)
        self.root = root
        self.locale = root.get("default-locale", "")
        self.macros = {macro.get("name", ""): macro for macro in root.findall("macro")}
        link = root.find("info/link[@rel='independent-parent']")
        #: The id of the style that this one is another name for.
        self.parent = "" if link is None else link.get("href", "").rpartition("/")[2]
        if self.parent:
            return
        # A style of footnotes may have no bibliography; its first note is a whole reference.
        section = root.find("bibliography[layout]")
        if section is None and root.get("class") == "note":
            section = root.find("citation[layout]")
        if section is None:
            raise StyleFault("has no form for a list of references")
        self.section = section
        self.layout = section.findall("layout")[-1]
        try:
            used = list(self._used(self.layout, (), set()))
        except RecursionError:
            raise StyleFault("is nested too deeply") from None
        self.numbered = any(each.get("variable") == "citation-number" for each in used)
        self.has_status = any(each.get("variable") == "status" for each in used)
        counts = [
            int(count)
            for each in (root, section, *used)
            if (count := each.get("et-al-min", "")).isdecimal()
        ]
        #: The most names at which a rule of the style cuts a list short, or 0 if it has no rule.
        self.et_al_min = max(counts, default=0)

    def _used(
        self, element: Element, callers: tuple[str, ...], seen: set[str]
    ) -> Iterator[Element]:
        """This element, those inside it, and those in the macros that they call."""
        yield element
        for child in element:
            yield from self._used(child, callers, seen)
        name = element.get("macro")
        if name in callers:
            raise StyleFault(f'has a macro "{name}" that calls itself')
        if name is not None and name not in seen:
            if name not in self.macros:
                raise StyleFault(f'lacks its macro "{name}"')
            seen.add(name)
            yield from self._used(self.macros[name], (*callers, name), seen)

    def rewritten(self, variant: Variant, locale: str) -> str:
        return _Rewriting(self, variant).style(locale)


class _Rewriting:
    def __init__(self, sheet: Sheet, variant: Variant) -> None:
        self._sheet = sheet
        self._variant = variant
        self._macros: dict[str, Element] = {}

    def style(self, locale: str) -> str:
        sheet = self._sheet
        own = {"xmlns": _NAMESPACE, "class": "in-text", "default-locale": locale}
        root = Element("style", sheet.root.attrib | own)
        root.append(fromstring("<info><title>-</title><id>-</id></info>"))
        for terms in sheet.root.findall("locale"):
            if terms.get(_LANG, locale) in (locale, locale.partition("-")[0]):
                root.append(terms)
        layout = self._copy(sheet.layout)
        layout.attrib.pop("delimiter", None)
        # So that the engine gives a list item even for a paper of which the style prints nothing.
        SubElement(layout, "text", value=markers.REFERENCE_END)
        root.extend(self._macros.values())
        root.append(fromstring('<citation><layout><text value="-"/></layout></citation>'))
        options = {k: v for k, v in sheet.section.items() if not k.startswith(_LIST_OPTIONS)}
        SubElement(root, "bibliography", options).append(layout)
        return tostring(root, encoding="unicode")

    def _copy(self, element: Element) -> Element:
        made = Element(element.tag, element.attrib)
        for child in element:
            parts = self._choice(child) if child.tag == "choose" else [self._element(child)]
            if element.tag == "substitute" and len(parts) > 1:  # Together, they are one substitute.
                SubElement(made, "group").extend(parts)
            elif child.tag != "substitute" or len(parts[0]):
                made.extend(parts)
        return made

    def _element(self, element: Element) -> Element:
        made = self._names(element) if element.tag == "names" else self._copy(element)
        if made.attrib.pop("display", None):  # A reference is one run of text.
            made.set("prefix", " " + made.get("prefix", ""))
            made.set("suffix", made.get("suffix", "") + " ")
        if made.attrib.pop("text-decoration", None) == "underline":
            made.set("font-style", "italic")
        if (name := made.get("macro")) and name not in self._macros:
            self._macros[name] = self._copy(self._sheet.macros[name])
        if made.get("term") == "no date" and not self._sheet.has_status:
            return self._status_or(made)
        variable = made.get("variable")
        if variable and made.tag in ("text", "number", "label"):
            if variable in CARRIERS:
                made.set("variable", CARRIERS[variable])
                made.attrib.pop("form", None)
            elif variable not in VARIABLES:
                made.set("variable", _ABSENT)
            elif variable == "title":
                self._mark_title(made)
        return made

    def _status_or(self, no_date: Element) -> Element:
        """ "In press" takes the place of "no date"."""
        affixes = {k: v for k, v in no_date.items() if k in ("prefix", "suffix")}
        made = Element("choose")
        branch = SubElement(made, "if", variable=CARRIERS["status"])
        SubElement(branch, "text", affixes, variable=CARRIERS["status"])
        SubElement(made, "else").append(no_date)
        return made

    def _mark_title(self, text: Element) -> None:
        """Move the title into a macro, so that its markers come inside any quotation marks."""
        inner = {key: text.attrib.pop(key, "") for key in ("variable", "form", "text-case")}
        name = f"marked title {inner['text-case']}"
        text.set("macro", name)
        self._macros[name] = Element("macro", name=name)
        options = {key: value for key, value in inner.items() if value and key != "form"}
        options |= {"prefix": markers.TITLE, "suffix": markers.TITLE_END}
        SubElement(self._macros[name], "text", options)

    def _names(self, element: Element) -> Element:
        """Mark where each name and the whole list end, and cut the list short if asked."""
        element = deepcopy(element)
        # A bare <names> in a substitute takes the form of the list that it replaces.
        for inner in element.findall("substitute//names"):
            if not len(inner):
                inner.extend(child for child in element if child.tag != "substitute")
        names = self._copy(element)
        if names.find("name") is None:
            names.insert(0, Element("name"))
        self._mark_names(names)
        names.set("suffix", markers.NAMES_END + names.get("suffix", ""))
        return names

    def _mark_names(self, names: Element) -> None:
        (name, *_) = names.findall("name")
        for which, (start, end) in _NAME_PARTS.items():
            part = name.find(f"name-part[@name='{which}']")
            if part is None:
                part = SubElement(name, "name-part", name=which)
            part.set("prefix", part.get("prefix", "") + start)
            part.set("suffix", end + part.get("suffix", ""))
        if self._variant.role in names.get("variable", "").split():
            rules = self._sheet.root.attrib | self._sheet.section.attrib | name.attrib
            least, first = (rules.get(key, "") for key in ("et-al-min", "et-al-use-first"))
            shown = self._variant.shown
            if least.isdecimal() and first.isdecimal() and 0 < int(least) <= shown + 1:
                shown = min(shown, int(first))
            name.set("et-al-min", str(shown + 1))
            name.set("et-al-use-first", str(shown))
            name.set("et-al-use-last", "false")

    def _choice(self, choose: Element) -> list[Element]:
        """What is left of a choice when the type is known, and which variables no entry has."""
        made = Element("choose")
        for branch in choose:
            tests = [(key, word) for key in _CONDITIONS for word in branch.get(key, "").split()]
            answers = [self._answer(*test) for test in tests]
            match = branch.get("match", "all")
            if (match == "all" and False in answers) or (match == "none" and True in answers):
                continue
            is_certain = None not in answers or (match == "any" and True in answers)
            if is_certain and match == "any" and True not in answers:
                continue
            body = list(self._copy(branch))
            if is_certain:
                if not len(made):
                    return body
                SubElement(made, "else").extend(body)
                break
            kept = SubElement(made, "else-if" if len(made) else "if", match=match)
            kept.extend(body)
            for (key, word), answer in zip(tests, answers, strict=True):
                if answer is None:
                    kept.set(key, f"{kept.get(key, '')} {CARRIERS.get(word, word)}".strip())
        return [made] if len(made) else []

    def _answer(self, condition: str, word: str) -> bool | None:
        """None where it depends on the paper."""
        if condition in ("variable", "is-numeric"):
            return None if word in VARIABLES else False
        if condition == "position":
            return word == "first" and self._sheet.section.tag == "citation"
        return condition == "type" and word == self._variant.type
