"""Writing a researcher's pages from what their CV became, and noting where each part stands."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from scholarfolio.content.link_kinds import host_of
from scholarfolio.content.reading.fields import as_literal
from scholarfolio.content.reading.site_files.private import PRIVATE
from scholarfolio.cv_import.outcome import Biography, Part, ProfileFact, ReadCv, ReadSection, Typed
from scholarfolio.cv_import.writing.bib_file import list_for
from scholarfolio.cv_import.writing.headings import under_headings
from scholarfolio.i18n.labels import Labels
from scholarfolio.importers.markup import myst
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import line_at
from scholarfolio.model.slugs import unused
from scholarfolio.page_edit.placing import usual_page
from scholarfolio.starter.entries import EntryDraft
from scholarfolio.starter.markdown import as_yaml, join_blocks, page_file
from scholarfolio.starter.pages import PRIVATE_PAGE
from scholarfolio.starter.researcher import researcher_pages
from scholarfolio.starter.templates import verbatim

#: What stands between the values of a key that takes one text.
_BETWEEN = {
    "native_name": " ",
    "role": "; ",
    "affiliation": ", ",
    "address": ", ",
    "phone": ", ",
    "pronouns": "/",
}
_PRIVATE_HINT = (
    "# Nothing in this folder is published. Its facts go into the files that you export.\n"
)


def cv_pages(
    cv: ReadCv, papers: dict[Part, Paper], labels: Labels, *, member: bool
) -> dict[str, str]:
    """Write the pages, by their name in the researcher's folder."""
    public = [part for part in cv.parts if not part.private]
    entries = [part.result for part in public if isinstance(part.result, EntryDraft)]
    everything = list({paper.key: paper for paper in papers.values()}.values())

    def sections(is_wanted: Callable[[Part], bool], *, with_papers: bool = False) -> list[str]:
        def content(section: ReadSection) -> list[str]:
            first = next((part for part in section.parts if with_papers and part in papers), None)
            return _as_blocks(
                [
                    (
                        part,
                        list_for(section, papers, everything)
                        if part is first
                        else markdown_of(part),
                    )
                    for part in section.parts
                    if part is first or (is_wanted(part) and markdown_of(part))
                ]
            )

        return list(under_headings(cv.sections, content, cv.language))

    pages = researcher_pages(
        cv.name,
        labels,
        biography=join_blocks(
            *(p.result.markdown for p in public if isinstance(p.result, Biography))
        ),
        facts=_with_current_job(profile_facts(public), public),
        entries=entries,
        papers=len(everything),
        member=member,
        cv_blocks=sections(lambda part: page_of(part) == "cv.md", with_papers=True),
    )
    if news := [markdown_of(part) for part in public if page_of(part) == "news.md"]:
        pages["news.md"] = page_file(f"# {labels('News')}", *news)
    if private := [part for part in cv.parts if part.private]:
        facts = profile_facts(private)
        front = _PRIVATE_HINT + (as_yaml(facts, has_comments=False) if facts else "")
        blocks = sections(lambda part: page_of(part) == PRIVATE_PAGE)
        pages[PRIVATE_PAGE] = page_file(*blocks, front=front)
    pages[f"{PRIVATE}/.gitignore"] = verbatim("private-gitignore")
    return {name: page.decode() for name, page in pages.items()}


def page_of(part: Part) -> str:
    """Name the page that holds a part, or return "" for a paper and for what is left out."""
    if part.private:
        return PRIVATE_PAGE
    match part.result:
        case ProfileFact() | Biography():
            return "index.md"
        case EntryDraft(kind=kind):
            return usual_page(kind)
        case Typed():
            return "cv.md"
    return ""


def markdown_of(part: Part) -> str:
    """Return the text that a part has on its page, below the front matter."""
    if isinstance(part.result, EntryDraft):
        return part.result.markdown()
    return part.result.markdown if isinstance(part.result, Typed | Biography) else ""


def note_lines(parts: Sequence[Part], file: str, text: str) -> None:
    """Note on each part of one page the line at which the page's text has it."""
    start, line = 0, 1
    for part in parts:
        part.file = file
        if isinstance(part.result, ProfileFact):
            part.line = line_at(text, max(0, text.find(f"\n{part.result.key}:") + 1))
        elif (place := text.find(markdown_of(part), start)) >= 0:
            line += text.count("\n", start, place)
            part.line, start = line, place
            line += markdown_of(part).count("\n")
            start += len(markdown_of(part))


def profile_facts(parts: Sequence[Part]) -> dict[str, object]:
    """Gather the values of each key of a profile, each value once."""
    values: dict[str, dict[str, str]] = defaultdict(dict)
    for fact in (part.result for part in parts if isinstance(part.result, ProfileFact)):
        values[fact.key].setdefault(fact.value, fact.label)
    facts: dict[str, object] = {k: gap.join(values[k]) for k, gap in _BETWEEN.items() if values[k]}
    links: dict[str, str] = {}
    for address, label in values["links"].items():
        if label != "orcid" or label not in links:
            links[unused(host_of(address) if label in links else label, links)] = address
    emails = list(values["email"])
    lists = {
        "email": emails if len(emails) > 1 else "".join(emails),
        "interests": [as_literal(each, has_formulas=False) for each in values["interests"]],
        "links": links,
    }
    return facts | {key: value for key, value in lists.items() if value}


def _with_current_job(facts: dict[str, object], parts: Sequence[Part]) -> dict[str, object]:
    """Complete a profile that has no role from the first position that goes on."""
    for part in parts if "role" not in facts else ():
        job = part.result
        if isinstance(job, EntryDraft) and job.kind == "position" and job.when.ongoing:
            part.doubts.append("The home page takes its role from this position; see index.md.")
            own = {"role": job.title, "affiliation": job.options.get("at", "")}
            return {key: myst.plain(value) for key, value in own.items()} | facts
    return facts


def _as_blocks(texts: Sequence[tuple[Part, str]]) -> list[str]:
    """Make one list of bullets that follow each other, and one paragraph of lines that do."""
    blocks: list[list[str]] = []
    above = ""
    for part, text in texts:
        is_line = isinstance(part.result, Typed) and "\n" not in text and len(text) < 120
        shape = "bullet" if text.startswith("- ") else "line" if is_line else ""
        if shape and shape == above and (shape == "bullet" or not part.blocks[0].is_spaced):
            blocks[-1].append("\\\n" if shape == "line" else "\n")
        else:
            blocks.append([])
        blocks[-1].append(text)
        above = shape
    return ["".join(block) for block in blocks]
