"""What stands above the text of ``papers/<slug>.md``: authors, affiliations and abstract."""

from scholarfolio.content.catalog import Catalog
from scholarfolio.documents import content
from scholarfolio.documents.model import Content
from scholarfolio.documents.papers import listed_paper
from scholarfolio.ext.features.papers.publications import gather_legend
from scholarfolio.ext.gathering.gatherer import Gatherer
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.text import Text
from scholarfolio.references.house import HouseStyle, after_names, each_name


def affiliated(
    paper: Paper, page: Page, catalog: Catalog
) -> tuple[list[tuple[Text, str]], list[tuple[str, str]]]:
    """List each author with affiliations' numbers, and each affiliation's number and name."""
    everyone = frozenset(range(1, len(paper.byline) + 1))
    marked = [each for each in page.affiliations if each.authors]
    if all(each.authors == everyone for each in marked):
        marked = []
    numbers = {each: str(n) for n, each in enumerate(marked, 1)}
    authors = [
        (name, ",".join(number for each, number in numbers.items() if position in each.authors))
        for position, name in enumerate(each_name(paper, catalog.named_in(paper)), 1)
    ]
    return authors, [(numbers.get(each, ""), each.name) for each in page.affiliations]


def gather(paper: Paper, page: Page, into: Gatherer) -> Content:
    def raised(numbers: str) -> Content:
        return content.wrap("sup", content.merged([numbers]))

    labels = into.labels
    authors, affiliations = affiliated(paper, page, into.catalog)
    names = ([*content.from_spans(name.spans), *raised(numbers)] for name, numbers in authors)
    listed = listed_paper(paper, HouseStyle(labels).reference(paper, {}), into.site.urls, labels)
    lines = (
        content.joined([content.joined(names, ", "), [after_names(paper, labels)]], " "),
        content.joined(([*raised(number), name] for number, name in affiliations), "; "),
        content.joined([listed.details, listed.note, listed.award, listed.links], " "),
        content.wrap("emph", content.from_spans(page.rich_summary.spans)),
    )
    opening = [node for line in lines for node in content.wrap("paragraph", line)]
    return [*opening, *gather_legend([paper], into)]


def gather_abstract(paper: Paper, into: Gatherer) -> Content:
    abstract = content.wrap("paragraph", content.from_spans(paper.abstract.spans))
    return content.wrap("label", [into.labels("Abstract")]) + abstract if abstract else []
