"""Where a build keeps what it has read. Only ``data`` outlives the build."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder
from sphinx.domains import Domain
from sphinx.environment import BuildEnvironment

from scholarfolio.bibliography.library import Library
from scholarfolio.content.reading.tree import Tree
from scholarfolio.ext.compat.second_reading import Names
from scholarfolio.ext.settings import Settings
from scholarfolio.i18n.languages import ONE_LANGUAGE, Languages
from scholarfolio.model.facts import Facts
from scholarfolio.model.problems import Problem
from scholarfolio.outputs.gate import Gate
from scholarfolio.references.ahead import CitationsAhead
from scholarfolio.storage.cache import Cache
from scholarfolio.storage.memo import Memo

if TYPE_CHECKING:
    from scholarfolio.ext.audience.in_print import InPrint
    from scholarfolio.ext.components.fragments import Fragments
    from scholarfolio.ext.components.templates import Templates
    from scholarfolio.ext.site import Site
    from scholarfolio.ext.write.publish import Publisher


@dataclass
class Reading:
    """One pass over the page that is being read. See ``audience/readings.py``."""

    for_print: bool
    differs: bool = False  #: the other audience would get another doctree
    skipped: list[str] = field(default_factory=list)  #: the comments and passages left out so far


class PrintedPage(NamedTuple):
    facts: Facts
    names: Names


class PortfolioDomain(Domain):
    name = "scholarfolio"
    label = "scholarfolio"
    initial_data: ClassVar[dict[str, Any]] = {"facts": {}, "stamps": {}, "printed": {}}

    cache: Cache
    library: Library
    tree: Tree
    settings: Settings
    gate: Gate
    reading: Reading
    site: "Site"
    templates: "Templates"
    fragments: "Fragments"
    in_print: "InPrint"
    listed_papers: Memo  #: as documents show them
    publisher: "Publisher | None" = None
    citations_ahead: CitationsAhead | None = None
    languages: Languages = ONE_LANGUAGE
    #: In a later language's edition, the environment of the first, which is complete.
    first: BuildEnvironment | None = None
    #: Its problems with the settings, which wait until Sphinx's log is the first's again.
    setting_problems: Sequence[Problem] = ()
    #: In the first edition: the images of all so far, in the order in which they were named.
    images: Sequence[str] = ()
    #: Set by the live preview and by export: write only these pages and the changed ones.
    only: Set[str] | None = None
    #: Turned off by check, whose output nobody reads.
    wants_search = True
    #: Set by export: one source file, from the site's root, to read even though it is hidden.
    unhide: str = ""
    #: The name of that page, for a file outside the site.
    unhide_as: str | None = None
    #: Set by export: the language of labels and dates, if it is not the site's.
    language = ""

    @property
    def facts(self) -> dict[str, Facts]:
        return cast("dict[str, Facts]", self.data["facts"])

    @property
    def stamps(self) -> dict[str, str]:
        """For each page, a digest of what it was read from."""
        return cast("dict[str, str]", self.data["stamps"])

    @property
    def printed(self) -> dict[str, PrintedPage]:
        """The pages that say something else in documents than on the web."""
        return cast("dict[str, PrintedPage]", self.data["printed"])

    def wants(self, docname: str) -> bool:
        """Whether this build writes that page."""
        return self.only is None or docname in self.only

    def clear_doc(self, docname: str) -> None:
        for by_page in (self.facts, self.stamps, self.printed):
            by_page.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        for part in self.initial_data.keys() - {"version"}:
            theirs = otherdata[part]
            self.data[part].update({name: theirs[name] for name in docnames if name in theirs})

    def resolve_any_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> list[tuple[str, nodes.reference]]:
        return []  # our roles are filled before Sphinx resolves anything


def domain_of(env: BuildEnvironment) -> PortfolioDomain:
    return cast("PortfolioDomain", env.domains["scholarfolio"])
