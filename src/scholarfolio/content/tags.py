"""The page of each tag, and the order of posts."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scholarfolio.content.catalog import Catalog, fold
from scholarfolio.i18n.labels import Labels
from scholarfolio.model.page import Page
from scholarfolio.model.paper import Paper
from scholarfolio.model.slugs import slugify

#: Windows allows no folder of these names.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Tag(NamedTuple):
    name: str  #: as it is spelt on its newest page
    docname: str  #: of the page that was typed for it, or else of the generated one
    pages: list[Page]
    papers: list[Paper]


def tag_slug(name: str) -> str:
    """The same for "Deep learning" and "deep-learning", but not for "C", "C++" and "C#"."""
    spelt = re.sub(r"(?<=\w)#", " sharp ", name).replace("+", " plus ")
    slug = slugify(spelt) or "-".join(f"{ord(character):x}" for character in name[:12])
    return f"{slug}-tag" if _DEVICE.fullmatch(slug) else slug


def site_tags(catalog: Catalog) -> Mapping[str, Tag]:
    """The tags of posts and projects by slug, in alphabetical order."""
    tags: dict[str, Tag] = {}
    for page in catalog.projects_and_posts:
        for slug, name in {tag_slug(name): name for name in page.tags}.items():
            docname = f"tags/{slug}" if f"tags/{slug}" in catalog.pages else f"tags/{slug}/index"
            tags.setdefault(slug, Tag(name, docname, [], [])).pages.append(page)
    for paper in catalog.papers if tags else ():
        for slug in tags.keys() & map(tag_slug, paper.tags):
            tags[slug].papers.append(paper)
    return dict(sorted(tags.items(), key=lambda item: fold(item[1].name)))


def posts_by_year(posts: Sequence[Page], labels: Labels) -> list[tuple[str, list[Page]]]:
    """Each heading with its posts. Those with an ``order`` come first, under no heading."""
    has_dates = any(post.when for post in posts)

    def heading(post: Page) -> str:
        if post.order is not None or not has_dates:
            return ""
        date = post.when.start or post.when.end
        return str(date.year) if date else labels("Undated")

    groups: dict[str, list[Page]] = {}
    for post in posts:
        groups.setdefault(heading(post), []).append(post)
    return list(groups.items())


def post_neighbours(catalog: Catalog) -> Mapping[str, tuple[Page | None, Page | None]]:
    """For each post, the older and the newer one among its owner's."""
    posts = [page for page in catalog.projects_and_posts if page.kind == "post"]
    posts = [post for post in posts if not catalog.facts[post.docname].included]
    posts.sort(key=lambda post: (post.owner or "", post.when.recency), reverse=True)
    found: dict[str, tuple[Page | None, Page | None]] = {}
    for _, group in groupby(posts, key=lambda post: post.owner):
        own = list(group)
        row = [None, *own, None]
        found |= {post.docname: (row[n + 2], row[n]) for n, post in enumerate(own)}
    return found
