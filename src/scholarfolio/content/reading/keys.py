"""Reporting the keys of front matter that the site does not use."""

import re
from collections.abc import Collection

from scholarfolio.content.reading.fields import Fields
from scholarfolio.content.reading.frontmatter import Notebook
from scholarfolio.content.reading.pages import AUTHOR_KEYS, PAGE_KEYS, PROJECT_KEYS, summary_key
from scholarfolio.content.reading.profiles import PROFILE_KEYS
from scholarfolio.model.problems import ProblemKind, nearest

#: The keys that Sphinx, MyST, furo and common extensions read, and those that mark a draft.
_READ_ELSEWHERE = re.compile(
    r"myst.*|html_.*|og:.*|ogp_.*|sd_.*|hide-.*|no-?search|nocomments|orphan|tocdepth|substitutions"
    r"|jupytext|jupyter|kernelspec|file_format|mystnb|publish(ed)?"
)
#: For each of our keys, what other generators call it.
_OTHER_NAMES = {
    "title": "name heading linktitle nav_title short_title sidebar_label",
    "summary": "description excerpt subtitle abstract tagline lead blurb",
    "order": "weight nav_order importance sidebar_position priority",
    "nav": "menu navigation nav_exclude show_in_nav",
    "redirect_from": "aliases alias permalink slug redirect redirects",
    "date": "year dates published_at pubdate publishdate created start end start_date end_date",
    "people": "author authors members team collaborators contributors",
    "papers": "publication publications related_publications references",
    "image": "img photo picture thumbnail cover banner teaser header featured_image preview",
    "focus": "focal_point",
    "links": "url link website external_link github code pdf slides video doi url_code url_pdf",
    "tags": "category categories keyword keywords topics",
    "downloads": "format formats export exports",
}
_OUR_NAME = {other: ours for ours, others in _OTHER_NAMES.items() for other in others.split()}
_PARTS_OF_DESIGN = {
    **dict.fromkeys(("font", "mainfont"), "font"),
    **dict.fromkeys(("size", "fontsize"), "size"),
    **dict.fromkeys(("margin", "margins"), "margins"),
}
_PEOPLE = ("profile", "person")
#: The keys that some kind of page reads. Only a paper's own page has "affiliations".
_ON_PAGES = (*PAGE_KEYS, *PROJECT_KEYS, "affiliations")
#: A profile shows the person's own facts in place of a byline.
_NOT_ON_PROFILES = ("when", "date", "people", "tags")


def report_unused_keys(fields: Fields, kind: str, foreign: Collection[str] = ()) -> None:
    """Report each key that does nothing in this file, other than the ``foreign`` ones.

    ``kind`` is the page's, or "person" for a profile that makes no page. Only a plain slip is a
    problem. Any other key draws a note, since a site's own template may read it.
    """
    used = _used_keys(fields, kind)
    reported = {problem.location.line for problem in fields.matter.problems}
    for key, value in fields.values.items():
        if key in used or key in foreign or _READ_ELSEWHERE.fullmatch(key):
            continue
        if slip := _slip(fields, key, kind):
            fields.complain(value.line, *slip)
        elif value.data and value.line not in reported and not _is_jupyters(fields, key):
            fields.note(key, f'"{key}" is not shown; {_remedy(fields, key, kind, used)}')


def _used_keys(fields: Fields, kind: str) -> set[str]:
    if kind == "person":
        return {*PROFILE_KEYS, "order", "draft", "redirect_from"}
    used = {*PAGE_KEYS, *PROJECT_KEYS, summary_key(fields)}
    if kind == "profile":
        return used.union(PROFILE_KEYS).difference(_NOT_ON_PROFILES)
    if "people" not in fields.values:
        used.update(AUTHOR_KEYS)
    return used | {"affiliations"} if kind == "paper" else used


def _slip(fields: Fields, key: str, kind: str) -> tuple[str, ProblemKind] | None:
    """Return the message for a key that is a mistyped one of ours, and how grave that is."""
    if key in (*_ON_PAGES, *PROFILE_KEYS):
        return None
    known = {*PAGE_KEYS, *(() if kind == "person" else PROJECT_KEYS)}
    if kind == "paper":
        known.add("affiliations")
    if kind in _PEOPLE or fields.matter.file.startswith("index."):
        known.update(PROFILE_KEYS)
    swapped = (name for name in sorted(known) if sorted(name) == sorted(key))
    gravity: ProblemKind = "note"
    if meant := nearest(key, known, cutoff=0.8) or next(swapped, None):
        gravity = "page"
    elif key in _OUR_NAME:
        return None
    elif meant := nearest(key, ["nosearch", "hide-toc"], cutoff=0.8):
        gravity = "note"
    elif meant := nearest(key, known - fields.values.keys(), cutoff=0.75):
        gravity = "page" if kind in _PEOPLE and len(key) == len(meant) else "note"
    return (f'unknown key "{key}"; did you mean "{meant}"?', gravity) if meant else None


def _remedy(fields: Fields, key: str, kind: str, used: Collection[str]) -> str:
    is_person = kind in _PEOPLE
    if kind == "person" and key in _ON_PAGES:
        return "this file makes no page, so move it to people/<id>/index.md, or remove the key"
    if key == "affiliations" and is_person:
        return 'write "affiliation"'
    if key == "affiliations":
        return "only a paper's own page in papers/ has it, so remove it"
    if not is_person and key in PROFILE_KEYS and (key == "name" or key not in _OUR_NAME):
        return 'only a profile has it, which is index.md or people/<id>/index.md with a "name:"'
    if key in _PARTS_OF_DESIGN and "design" in used:
        return f'for a document, indent it under "design:", as "{_PARTS_OF_DESIGN[key]}:"'
    if (ours := _OUR_NAME.get(key, "")) in used and not (is_person and ours == "links"):
        if ours == "links":
            return 'put its address under "links:", as "Label: address"'
        return f'merge it into "{ours}"' if ours in fields.values else f'write "{ours}" instead'
    if is_person:
        return 'put it in the text below, or under "links:"'
    return "remove it, or put it in the text below"


def _is_jupyters(fields: Fields, key: str) -> bool:
    """Tell whether a key is in a notebook's metadata, which its tools fill unasked."""
    matter = fields.matter
    return isinstance(matter, Notebook) and key not in matter.line(fields.values[key].line).lower()
