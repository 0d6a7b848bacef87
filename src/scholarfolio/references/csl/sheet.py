"""Reading a .csl file, and checking that it can give a list of references."""

from collections.abc import Iterator
from copy import copy
from xml.etree.ElementTree import Element, ParseError, fromstring

from scholarfolio.references.style import Manner
from scholarfolio.storage.cache import digest

NAMESPACE = "http://purl.org/net/xbiblio/csl"


class StyleFault(Exception):
    """A fault in a style. Its message follows the style's name."""


class Sheet:
    def __init__(self, source: bytes) -> None:
        try:
            root = fromstring(source.lstrip())
        except (ParseError, LookupError, ValueError) as error:
            raise StyleFault(f"is not a whole CSL file ({error})") from None
        if root.tag != f"{{{NAMESPACE}}}style":
            raise StyleFault("is not a CSL style")
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        self.digest = digest(source)
        self.root = root
        self.title = " ".join(root.findtext("info/title", "").split())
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
        self.use(section)

    def for_citations(self) -> "Sheet | None":
        """Return the part of the style for citations in a text.

        A style of footnotes has none, and we make no labels such as "Oka24".
        """
        section = self.root.find("citation[layout]")
        if section is None or self.root.get("class") == "note":
            return None
        part = copy(self)
        part.use(section)
        return None if "citation-label" in part.variables else part

    def manner(self, citations: "Sheet") -> Manner:
        """Read how the style joins citations, tells them apart and orders its list."""
        layout, rules = citations.layout, self.root.attrib | citations.section.attrib
        for name in (each for each in citations.used if each.tag == "name"):
            rules = {key: v for key, v in name.items() if key.startswith("et-al")} | rules
        least, first = (rules.get(key, "") for key in ("et-al-min", "et-al-use-first"))
        order = self.section.find("sort/key")
        return Manner(
            opening=layout.get("prefix", "").lstrip(),
            closing=layout.get("suffix", ""),
            delimiter=layout.get("delimiter", ""),
            is_raised=layout.get("vertical-align") == "sup",
            is_numeric="citation-number" in citations.variables,
            sorts=citations.section.find("sort") is not None,
            collapses="collapse" in rules,
            lists_by_author=order is not None and order.get("variable") != "citation-number",
            et_al=(int(least), int(first)) if least.isdecimal() and first.isdecimal() else None,
            adds_names=rules.get("disambiguate-add-names") == "true",
            adds_initials=rules.get("disambiguate-add-givenname") == "true",
            adds_letters=rules.get("disambiguate-add-year-suffix") == "true",
            adds_title=any("disambiguate" in each.attrib for each in citations.used),
            gives_year="issued" in citations.variables,
            gives_pages="locator" in citations.variables,
        )

    def use(self, section: Element) -> None:
        """Take the layout of the style's ``bibliography`` or ``citation``."""
        self.section = section
        self.layout = section.findall("layout")[-1]
        try:
            self.used = used = list(self._used(self.layout, (), set()))
        except RecursionError:
            raise StyleFault("is nested too deeply") from None
        named = (each.get(key, "") for each in used for key in ("variable", "is-numeric"))
        self.variables = set(" ".join(named).split())  #: the variables that it prints or tests
        counts = (each.get("et-al-min", "") for each in (self.root, section, *used))
        #: The most names at which a rule of the style cuts a list short, or 0 if it has no rule.
        self.et_al_min = max(map(int, filter(str.isdecimal, counts)), default=0)

    def _used(
        self, element: Element, callers: tuple[str, ...], seen: set[str]
    ) -> Iterator[Element]:
        """Yield an element, its descendants, and the elements of the macros that they call."""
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
