"""What Sphinx keeps for us between builds, in its pickled environment."""

from collections.abc import Sequence, Set
from typing import Any, ClassVar, NamedTuple, cast

from docutils import nodes
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from scholarfolio.ext.compat.second_reading import Names
from scholarfolio.model.facts import Facts


class PrintedPage(NamedTuple):
    facts: Facts
    names: Names


class Mentioned(NamedTuple):
    """What a doctree depends on in other files, which may change much and leave it the same."""

    cited_keys: Sequence[str] = ()  #: as typed, for any audience
    linked_pages: Sequence[str] = ()  #: of which it matters only that they exist


class PortfolioDomain(Domain):
    name = "scholarfolio"
    label = "scholarfolio"
    initial_data: ClassVar[dict[str, Any]] = {
        "facts": {},
        "stamps": {},
        "mentioned": {},
        "printed": {},
    }

    @property
    def facts(self) -> dict[str, Facts]:
        return cast("dict[str, Facts]", self.data["facts"])

    @property
    def stamps(self) -> dict[str, str]:
        """For each page, a digest of what the page was read from."""
        return cast("dict[str, str]", self.data["stamps"])

    @property
    def mentioned(self) -> dict[str, Mentioned]:
        return cast("dict[str, Mentioned]", self.data["mentioned"])

    @property
    def printed(self) -> dict[str, PrintedPage]:
        """The pages that say something else in documents than on the web."""
        return cast("dict[str, PrintedPage]", self.data["printed"])

    def clear_doc(self, docname: str) -> None:
        for by_page in (self.facts, self.stamps, self.mentioned, self.printed):
            by_page.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        for part in self.initial_data.keys() - {"version"}:
            theirs = otherdata[part]
            self.data[part].update({name: theirs[name] for name in docnames if name in theirs})

    def resolve_any_xref(self, *link: object) -> list[tuple[str, nodes.reference]]:
        return []  # our roles are filled before Sphinx resolves anything


def domain_of(env: BuildEnvironment) -> PortfolioDomain:
    return cast("PortfolioDomain", env.domains["scholarfolio"])
