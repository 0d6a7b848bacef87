"""A researcher's first pages, whether their facts come from a service, a CV or nowhere."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scholarfolio.i18n.labels import Labels
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.entries import EntryDraft, newest_first
from scholarfolio.starter.markdown import FLAG, as_yaml, directive, page_file, text_link
from scholarfolio.starter.templates import fill, verbatim

#: A lab's member with no more papers than this has them all on their profile.
_PAPERS_ON_PROFILE = 10
#: The kinds of entry that a home page announces, and those that get a page of their own.
_RECENT_KINDS = "news, talk, award, grant, media"
_OWN_PAGES = {"talk": "talks.md", "course": "teaching.md"}


def researcher_pages(
    name: str,
    labels: Labels,
    *,
    biography: str = "",
    facts: Mapping[str, object] | None = None,
    entries: Sequence[EntryDraft] = (),
    papers: int = 0,
    member: bool = False,
    cv_blocks: Sequence[str] = (),
) -> dict[str, bytes]:
    """Write a researcher's pages, by their name in the researcher's folder.

    ``biography`` is Markdown, ``facts`` is front matter, and ``papers`` is how many they have.
    Every entry is typed in cv.md, and the other pages hold lists, so they grow by themselves.
    cv.md has the entries by kind, unless ``cv_blocks`` gives its headings and their content.
    """
    sections = [verbatim("sections.md").decode().rstrip(), *_recent_items(labels)]
    pages = {"cv.md": _cv_page(cv_blocks or list(_by_kind(entries, labels)), labels)}
    if not member or papers > _PAPERS_ON_PROFILE:
        sections += _chosen_papers(labels)
        pages |= publications_page(labels)
    for kind, file in _OWN_PAGES.items():
        if any(entry.kind == kind for entry in entries):
            pages[file] = _list_page(labels(ENTRY_KINDS[kind].heading), directive("entries", kind))
    home = profile(name, member=member, biography=biography, facts=facts)
    return {"index.md": home + b"\n" + page_file(*sections), **pages}


def profile(
    name: str, *, member: bool, biography: str = "", facts: Mapping[str, object] | None = None
) -> bytes:
    """Write a researcher's index.md, with an empty key for each thing that is not given.

    Only a lab's member has a place in the directory.
    """
    directory = verbatim("member.yaml").decode() if member else ""
    template = fill("profile.md", directory=directory).decode()
    blanks, body = re.split(r"(?m)^---\s+", template)
    given = {key: value for key, value in {"name": name, **(facts or {})}.items() if value}
    blanks = re.sub(rf"(?m)^(# .*\n)?({'|'.join(given)}):\n(  .*\n)*", "", blanks)
    return page_file(biography or body.rstrip(), front=as_yaml(given, has_comments=False) + blanks)


def publications_page(labels: Labels) -> dict[str, bytes]:
    return {"publications.md": _list_page(labels("Publications"), directive("publications"))}


def link_to_publications(labels: Labels) -> str:
    return text_link(labels("All publications"), "publications.md")


def _list_page(title: str, listed: str) -> bytes:
    return page_file(f"# {title}", listed, front="hide_if_empty: true\n")


def _recent_items(labels: Labels) -> Iterator[str]:
    # By their end, running grants would stay above all news for years.
    options = {"sort": "start", "limit": "5", "layout": "compact"}
    yield f"## {labels('Recent activity')}"
    yield directive("entries", _RECENT_KINDS, options)


def _chosen_papers(labels: Labels) -> Iterator[str]:
    """Write two sections, of which at most one has papers, so that its heading is true."""
    for heading, options in (
        (labels("Selected publications"), {"selected": FLAG}),
        (labels("Recent publications"), {"unless-selected": FLAG, "limit": "5"}),
    ):
        yield f"## {heading}"
        yield directive("publications", options=options | {"group-by": "none"})
        yield link_to_publications(labels)


def _by_kind(entries: Sequence[EntryDraft], labels: Labels) -> Iterator[str]:
    for name, kind in ENTRY_KINDS.items():
        if section := [entry.markdown() for entry in newest_first(entries) if entry.kind == name]:
            yield from (f"## {labels(kind.heading)}", *section)


def _cv_page(blocks: Sequence[str], labels: Labels) -> bytes:
    blank = fill("cv.md", title=labels("CV")).decode()
    opening = blank.partition("\n%\n")[0] if blocks else blank  # real entries need no sample
    return page_file(opening.rstrip(), *blocks)
