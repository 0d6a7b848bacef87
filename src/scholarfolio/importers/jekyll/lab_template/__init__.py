"""Greene Lab's Lab Website Template: Jekyll, with pages that are put together from components."""

import re
from collections import Counter
from collections.abc import Callable

from scholarfolio.importers.common.new_site import NewPage, NewSite
from scholarfolio.importers.jekyll.lab_template import cards, citations, pages
from scholarfolio.importers.jekyll.lab_template.authors import settle_authors
from scholarfolio.importers.jekyll.lab_template.content import LabContent
from scholarfolio.importers.jekyll.lab_template.includes import LabTags
from scholarfolio.importers.jekyll.lab_template.listings import Listings, Run
from scholarfolio.importers.jekyll.lab_template.members import add_members
from scholarfolio.importers.jekyll.lab_template.team import Team
from scholarfolio.importers.jekyll.site import Jekyll, take_home
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.old.data_files import OldPage
from scholarfolio.importers.old.site import JEKYLL_CONFIGS, Fate, OldSite

_MACHINERY = re.compile(
    r"(_cite|auto-cite|_styles|css|js|favicons|font-?awesome[^/]*)/.*|_data/.*\.(py|rb|sh)|CITATION\.cff|testbed\.md"
    r"|start\.(sh|bat)|cite\.(sh|bat)"
)


def recognises(old: OldSite) -> bool:
    has_components = old.existing("_includes/portrait.html", "_cite/cite.py")
    has_content = old.under("_members") and "_data/citations.yaml" in old.files
    return bool(old.existing(*JEKYLL_CONFIGS) and (has_components or has_content))


def read(old: OldSite) -> NewSite:
    old.pass_over(_MACHINERY)
    site, listings = Jekyll(old), Listings()
    new, content = site.new, LabContent(site)
    site.tags = LabTags(content, listings, site.tags.site)
    site.markup = MarkupConverter(site.tags, new.translate)
    documents = _published_pages(site)
    pages.add_home(content, take_home(documents, site.config))
    own = [page for document in documents if (page := pages.add_page(content, document))]
    team = Team(content, add_members(content))
    posts = {post: cards.add_post(content, post, team) for post in content.items("posts")}
    for name in sorted(content.collections - {"posts", *content.of_people}):
        for item in content.items(name):
            if content.has_pages(name):
                cards.add_collected(content, item, team)
            else:
                item.leave_out(Fate.HIDDEN, "which had no page; only what a list showed is kept")
    listings.join_years(new)
    projects = cards.add_projects(content, listings.runs(new, "projects"))
    papers = citations.add_citations(content, listings.runs(new, "publications"))
    runs = listings.runs(new, "people")
    directory = _main_page(runs, own)
    team.assign_groups(runs, directory)
    settle_authors(new.publications, team)
    places = {kind: _main_page(listings.runs(new, kind), own) for kind in ("posts", "projects")}
    writers: dict[str, Callable[[Run], str]] = {
        "people": team.write,
        "publications": lambda run: citations.write_list(run, papers),
        "posts": lambda run: cards.write_list(run, posts),
        "projects": lambda run: cards.write_list(run, projects),
    }
    listings.replace(new, lambda run: writers[run.kind](run))
    if directory:
        team.join_lists(directory)
    _move_lists(new, {"people/index": directory, **places})
    for page in new.pages.values():
        pages.show_logos(page)
        pages.drop_stock_headings(page)
    pages.add_menu(content, own)
    content.report_unlisted()
    for path in content.sample_pictures:
        new.images[path] = (path, path)  # comes over only if a page's own text shows it
        old.note(path, Fate.DEMO, "one of the template's pictures")
    site.add_files()
    pages.add_frame(content)
    return new


def _published_pages(site: Jekyll) -> list[OldPage]:
    """List the pages. Only GitHub's own Jekyll makes a page of a file with no front matter."""
    old, found = site.old, []
    gems = old.text("Gemfile") or "" if "Gemfile" in old.files else ""
    plugins = f"{gems} {site.config.fields.raw('plugins')}"
    takes_any = re.search(r"github-pages|optional-front-matter", plugins)
    for document in site.documents("pages"):
        if takes_any or old.starts_with(document.path, "---"):
            found.append(document)
        else:
            document.skip(Fate.HIDDEN, "Jekyll makes no page of a file with no front matter")
    return found


def _main_page(runs: list[Run], candidates: list[NewPage]) -> NewPage | None:
    """Find the page that lists the most items, preferring one that is in the menu."""
    sizes = Counter[NewPage]()
    for run in runs:
        if run.page in candidates:
            sizes[run.page] += len(run.items)
    return max(
        sizes,
        key=lambda page: (
            bool(page.origin.fields.peek("nav")),
            not _is_of_alumni(page),
            sizes[page],
        ),
        default=None,
    )


def _is_of_alumni(page: NewPage) -> bool:
    return "alum" in f"{page.name} {page.title}".lower()


def _move_lists(new: NewSite, places: dict[str, NewPage | None]) -> None:
    moved = set()
    for name, page in places.items():
        if page and page not in moved:
            pages.rename(new, page, name)
            moved.add(page)
