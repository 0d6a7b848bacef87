"""The menus round a page: the rows of the classic look, and the tree of the sidebar and drawer."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from scholarfolio.content.navigation import Branch, MenuItem, Menus, lists_its_pages
from scholarfolio.ext.core.templates import View
from scholarfolio.ext.features.profile import profile_links
from scholarfolio.model.person import Person
from scholarfolio.model.text import is_wide

#: In em, as in menus.css: the widths of a row that it can ask about, the first of which every
#: row has; the widest label; the space between two; and a menu's arrow.
_WIDTHS, _LABEL, _GAP, _ARROW = range(15, 61, 3), 14, 1.4, 1.3
#: A section with more pages is a list beside the text, where there is room.
_MOST_TABS = 8
#: A home page's sidebar would be nearly empty, so its folders are open if they make no more lines.
_MOST_UNFOLDED = 30


class Tab(NamedTuple):
    branch: Branch
    #: The width of row from which it is shown there and not under "More". 0 is any, None is none.
    needs: int | None


def person_beside(view: View) -> Person | None:
    """Return the researcher whom a page is about, or whose site this is."""
    return view.catalog.member_at(view.docname) or view.catalog.root_researcher


def rows(view: View) -> dict[str, Markup]:
    """Render the site's row of pages, and the row of the page's person or folder."""
    navigation, labels = view.site.navigation, view.labels
    menus = Menus(navigation, labels, view.docname)
    top = menus.of("")
    section: tuple[Branch, ...] = ()
    if folder := navigation.section(view.docname):
        section = (menus.branch(replace(navigation.item(folder), path="")), *menus.of(folder))
    made = {
        name: Markup(view.once(partial(_row, view, branches, name, label), name, branches))
        for name, branches, label in (
            ("top", top, labels("Site")),
            ("section", section, labels("Section")),
        )
        if branches
    }
    if len(section) > _MOST_TABS:
        made["menu"] = view.render("frame", "side_list", section)
    return made


def _row(view: View, branches: Sequence[Branch], name: str, label: str) -> Markup:
    return view.render("frame", "row", _tabs(branches, view.labels("More")), f"sf-{name}", label)


def tree(view: View, *, with_card: bool) -> Markup:
    """Render the site's pages as a tree, after the pages of the folder's member, if any."""
    menus, labels = Menus(view.site.navigation, view.labels, view.docname), view.labels
    member, person = view.catalog.member_at(view.docname), person_beside(view)
    pages = menus.of("")
    if not (pages or with_card):
        return Markup()
    groups = [("", (menus.branch(MenuItem(labels("Home"), "index", "")), *pages))]
    if member and member.folder:
        profile = menus.branch(MenuItem(labels("Profile"), member.path("index"), ""))
        site = [each._replace(current="") for each in groups[0][1]]
        own = ("" if with_card else member.name, (profile, *menus.of(member.folder)))
        groups = [own, (view.site.title, tuple(site))]
    links = profile_links(view, person) if person and with_card else None
    card = view.render("frame", "card", person, links) if links is not None else ""
    lines = sum(1 + len(each.children) for each in pages)
    unfolded = with_card and not card and view.docname == "index" and lines <= _MOST_UNFOLDED
    return view.render("frame", "drawer", card, groups, unfolded)


def _tabs(branches: Sequence[Branch], more: str) -> list[Tab]:
    """Estimate the width that each tab needs, so that the row has no script and never shifts."""
    branches = [
        each._replace(children=()) if lists_its_pages(each.docname.removesuffix("/index")) else each
        for each in branches
    ]
    widths = (_width(b.label) + (_ARROW if b.children else 0) + _GAP for b in branches)
    ends = list(accumulate(widths))
    whole, button = ends[-1] - _GAP, _width(more) + _ARROW
    needs = (min(end + button, whole) for end in ends)
    steps = (next((step for step in _WIDTHS if step >= need), None) for need in needs)
    return [
        Tab(branch, 0 if step == _WIDTHS[0] else step)
        for branch, step in zip(branches, steps, strict=True)
    ]


def _width(label: str) -> float:
    """Estimate a label's width in em, a little over what the common system fonts need."""
    return min(math.fsum(map(_letter_width, label)), _LABEL)


def _letter_width(letter: str) -> float:
    if is_wide(letter):
        return 1.05
    if letter in "mwMW@%&":
        return 0.9
    if letter in " fijlrtI.,:;'!()-":
        return 0.34
    return 0.72 if letter.isupper() else 0.59
