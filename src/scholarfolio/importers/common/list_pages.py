"""The pages that list things: making those that are needed, and dropping lists of nothing."""

import re
from collections import defaultdict
from functools import partial

from scholarfolio.importers.common.entries import PAGE_OF_KIND
from scholarfolio.importers.common.new_site import NewEntry, NewPage, NewSite, Prose
from scholarfolio.importers.markup import myst
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import Fate
from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.model.problems import quoted
from scholarfolio.starter.entries import newest_first

LIST = re.compile(r"^:::\{(publications|projects|posts|entries)\} ?(\w*)\n(?::\w.*\n)*:::$", re.M)


def section(title: str, body: str) -> str:
    return f"## {title}\n\n{body}" if title and body else body


def latest_news(limit: int | None) -> str:
    return myst.directive("entries", "news", {"limit": str(limit or "")})


def join_lists(text: str, document: OldPage) -> str:
    """Keep one of the loops that became the same list, without their headings."""
    headed = re.compile(rf"(?m)^#+ (?P<heading>.*)\n+(?P<list>{LIST.pattern})")
    headings = defaultdict(list)
    for found in headed.finditer(text):
        headings[found["list"]].append(found["heading"])

    def join(found: re.Match[str]) -> str:
        if len(names := headings[found["list"]]) == 1:
            return found[0]
        if found.start() > text.index(found["list"]):
            return ""
        message = f"the lists under {quoted(', '.join(names))} are now one list"
        document.note(Fate.DOUBT, message, names[0])
        return found["list"]

    joined = headed.sub(join, text)
    return text if joined == text else re.sub(r"\n{3,}", "\n\n", joined).strip("\n")


def join_chosen_papers(text: str) -> str:
    """Make one list of neighbouring lists that each name their papers."""
    one = r":::\{publications\}\n:papers: (.*)\n:group-by: none\n:::"

    def join(run: re.Match[str]) -> str:
        return chosen_papers(", ".join(re.findall(one, run[0])).split(", "))

    return re.sub(rf"(?m)^{one}(?:\s+{one})+$", join, text)


def chosen_papers(keys: list[str]) -> str:
    options = {"papers": ", ".join(dict.fromkeys(keys)), "group-by": "none"}
    return myst.directive("publications", options=options)


def place_entries(new: NewSite, entries: list[NewEntry]) -> None:
    """Put entries where the old site listed them, or else on their kind's usual page."""
    for kind, name in PAGE_OF_KIND.items():
        if not (chosen := newest_first([entry for entry in entries if entry.kind == kind])):
            continue
        listing = myst.directive("entries", kind)
        others = (page for page in new.pages.values() if page.name not in ("cv", "index"))
        listed = (page for page in others if page.shows(listing))
        page = next(listed, None) or new.page(name, ENTRY_KINDS[kind].heading, chosen[0].origin)
        _replace_list(page, listing, chosen)


def _replace_list(page: NewPage, listing: str, entries: list[NewEntry]) -> None:
    """Put entries where ``listing`` stands among a page's parts, or else at the end."""
    for index, part in enumerate(page.parts):
        if isinstance(part, Prose) and listing in part.text:
            before, _, after = part.text.partition(listing)
            around = [[Prose(t.strip(), part.origin)] if t.strip() else [] for t in (before, after)]
            page.parts[index : index + 1] = [*around[0], *entries, *around[1]]
            return
    page.parts += entries


def _kinds_present(new: NewSite) -> set[str]:
    present = {entry.kind for entry in new.entries}
    present |= {name.partition("/")[0] for name in new.pages if "/" in name}
    if new.keys or new.publications:
        present.add("publications")
    is_marked = re.search(rb"(?i)selected\s*=\W*true", new.bibliography)
    if is_marked or any(paper.fields.get("selected") for paper in new.publications):
        present.add("selected")
    return present


def require_lists(new: NewSite) -> None:
    """Make sure that the papers, the projects and the posts each have a page that lists them."""
    titled = (p for p in new.pages.values() if p.title and p.name not in ("cv", "index"))
    has_papers_page = any(page.shows("{publications}") for page in titled)
    for name in ("projects", "posts") if has_papers_page else ("publications", "projects", "posts"):
        if name in _kinds_present(new):
            page = new.page(name, name.title(), new.pages["index"].origin)
            if not page.shows(f"{{{name}}}"):
                page.write(myst.directive(name))


def tidy_lists(new: NewSite) -> None:
    """Add the lists that are needed, and drop empty lists and the pages that they leave empty."""
    require_lists(new)
    if described := [paper for paper in new.publications if paper.summary]:
        origin = new.pages["index"].origin
        page = new.add(
            NewPage(
                "paper-summaries", new.translate("Paper summaries"), origin, front={"nav": False}
            )
        )
        for paper in described:
            page.write(myst.directive("paper", paper.key, body=paper.summary), paper.origin)
    present = _kinds_present(new)
    for page in list(new.pages.values()):
        _drop_empty_lists(page, present)
        folder = page.name.removesuffix("/index")
        inside = [
            p for p in new.pages.values() if p.name.startswith(f"{folder}/") and p is not page
        ]
        is_folder_page = folder != page.name and inside  # the build lists a folder's pages
        if page.parts or not page.title or folder == "index" or "/" in folder or is_folder_page:
            continue
        if links := [myst.link(p.title, p.old_urls[0]) for p in inside if p.title and p.old_urls]:
            page.write("\n".join(f"- {link}" for link in links))
        else:
            del new.pages[page.name]
            page.origin.skip(Fate.HIDDEN, "the page has nothing left to show")
            new.stand_ins |= dict.fromkeys(page.old_urls, ("index",))


def _drop_empty_lists(page: NewPage, present: set[str]) -> None:
    """Drop empty and repeated lists, and any heading that then has nothing under it."""
    seen, gone = set(), "\0"
    emptied = re.compile(rf"(?m)^#+ (.*)\n+(?:{gone}\n*)+(?=#|\Z)")

    def mark_if_unwanted(found: re.Match[str]) -> str:
        kind = "selected" if ":selected:" in found[0] else found[2] or found[1]
        keep = kind in present and found[0] not in seen
        seen.add(found[0])
        return found[0] if keep else gone

    def change(origin: OldPage, text: str) -> str:
        text = LIST.sub(mark_if_unwanted, text)
        for heading in emptied.findall(text):
            message = f"the section {quoted(heading)} is left out: its list is empty, or a repeat"
            origin.note(Fate.DOUBT, message, heading)
        return re.sub(rf"{gone}\n*", "", emptied.sub("", text)).strip("\n")

    for prose in page.prose:
        prose.text = myst.outside_code(prose.text, partial(change, prose.origin))
    page.parts = [part for part in page.parts if isinstance(part, NewEntry) or part.text]
