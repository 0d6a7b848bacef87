"""The page of each tag, and the order of posts."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog, grouped
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.facts import Query
from scholarfolio.model.links import Ref
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.problems import Location
from scholarfolio.model.slugs import alphabetical, tag_slug

_TYPED_PAGE = re.compile(r"tags/(?!index$)([^/]+)(/index)?")


class Tag(NamedTuple):
    name: str  #: as it is spelt on its newest page
    docname: str  #: of the page that was typed for it, or else of the generated one
    pages: list[Page]
    papers: list[Paper]


def spellings_by_tag(names: Iterable[str]) -> dict[str, list[str]]:
    """Group these names by their tag's slug, in the order given."""
    return grouped(dict.fromkeys(names), lambda name: [tag_slug(name)])


def site_tags(catalog: Catalog) -> Mapping[str, Tag]:
    """Find the tags that have a page, by slug, in alphabetical order.

    A tag that only papers have gets no page unless one is typed for it.
    """
    found = filter(None, map(_TYPED_PAGE.fullmatch, sorted(catalog.pages)))
    typed = {tag_slug(each[1]): each[0] for each in found}
    tags: dict[str, Tag] = {}
    for page in catalog.projects_and_posts:
        for slug, names in spellings_by_tag(page.tags).items():
            docname = typed.get(slug, f"tags/{slug}/index")
            tags.setdefault(slug, Tag(names[0], docname, [], [])).pages.append(page)
    if tags or typed:
        for paper in catalog.papers:
            for slug, names in spellings_by_tag(paper.tags).items():
                if slug in typed:
                    tags.setdefault(slug, Tag(names[0], typed[slug], [], []))
                if slug in tags:
                    tags[slug].papers.append(paper)
    return dict(sorted(tags.items(), key=lambda item: alphabetical(item[1].name)))


def tag_lists(tag: Tag, catalog: Catalog, labels: Labels) -> list[tuple[str, Query]]:
    """Make the lists of a tag's page, with their headings, unless the page has typed them."""
    here, where = tag.docname, Location(tag.docname)
    lists = [
        (heading, Query(f"{kind}s", here, where, everyone=True, tags=(tag.name,)))
        for kind, heading in (("post", labels("Posts")), ("project", labels("Projects")))
        if any(page.kind == kind for page in tag.pages)
    ]
    if refs := tuple(Ref("paper", paper.key, where, here) for paper in tag.papers):
        query = Query("publications", here, where, group_by="none", papers=refs)
        lists.append((labels("Publications"), query))
    queries = catalog.facts[here].queries if here in catalog.pages else ()
    typed = {query.name for query in queries if tag_slug(tag.name) in map(tag_slug, query.tags)}
    return [(heading, query) for heading, query in lists if query.name not in typed]


def posts_by_year(posts: Sequence[Page], labels: Labels) -> list[tuple[str, list[Page]]]:
    """Group posts under their years. Posts with an ``order`` come first, under no heading."""
    has_dates = any(post.when for post in posts)

    def heading(post: Page) -> str:
        if post.order is not None or not has_dates:
            return ""
        date = post.when.start or post.when.end
        return str(date.year) if date else labels("Undated")

    return list(grouped(posts, lambda post: [heading(post)]).items())


def post_neighbours(catalog: Catalog) -> Mapping[str, tuple[Page | None, Page | None]]:
    """Return, for each post, the older and the newer post among its owner's."""
    posts = [page for page in catalog.projects_and_posts if page.kind == "post"]
    posts = [post for post in posts if not catalog.facts[post.docname].included]
    posts.sort(key=lambda post: (post.owner or "", post.when.recency), reverse=True)
    found: dict[str, tuple[Page | None, Page | None]] = {}
    for _, group in groupby(posts, key=lambda post: post.owner):
        own = list(group)
        row = [None, *own, None]
        found |= {post.docname: (row[n + 2], row[n]) for n, post in enumerate(own)}
    return found
