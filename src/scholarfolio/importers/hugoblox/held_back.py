"""The pages that Hugo does not publish: drafts, and those whose time has not come or is past."""

import datetime
import re
from collections.abc import Mapping
from fnmatch import fnmatch

from scholarfolio.importers.common.entries import without_time
from scholarfolio.importers.old.data_files import OldFields, OldPage, as_text

Steps = tuple[str, ...]  #: the parts of a page's path under content/
Cause = tuple[str, str] | None  #: a message and the key that causes it, if a page is held back

#: The keys that Hugo takes each date from, best first, unless ``frontmatter`` names others.
_DATE_KEYS = {
    "publishDate": ("publishDate", "pubDate", "published", "date"),
    "expiryDate": ("expiryDate", "unpublishDate"),
}


class HeldBack:
    """Hugo's rules under a site's settings, of which the later ones override the earlier."""

    def __init__(self, *settings: OldFields) -> None:
        self._settings = settings
        self._today = datetime.date.today().isoformat()

    def cause(self, document: OldPage, steps: Steps, sections: Mapping[Steps, OldPage]) -> Cause:
        """Tell why the old site did not publish a page, given the pages that head its sections."""
        fields = document.fields
        above = [sections.get(steps[:n]) for n in reversed(range(len(steps) + 1))]
        holders = [*(section.fields for section in above if section), self._settings[0]]
        reaching = [c for each in holders for c in cascades(each) if _reaches(c, document, steps)]
        if cause := self._cause_in(fields):
            return cause
        if cause := self._cause_in(fields, *reaching):
            message, key = cause
            return "its section is a draft" if key == "draft" else f"its section's {message}", ""
        if any(self._cause_in(section.fields) for section in filter(None, above[:-1])):
            return "its section is not published", ""
        if not fields.flag("active", True):
            return f"active: {fields.raw('active').lower()}", "active"
        if _is_never_built(fields, steps):
            return "Hugo was told not to render or list it", ""
        return None

    def _cause_in(self, *sources: OldFields) -> Cause:
        """Find a cause in a page's front matter, and then in each ``cascade`` that reaches it."""
        if not self._is_on("buildDrafts"):
            draft, published = (_value(sources, key).lower() for key in ("draft", "published"))
            if draft in ("true", "yes"):
                return f"draft: {draft}", "draft"
            if published in ("false", "no") and not draft:
                return f"published: {published}", "published"
        key, date = self._date(sources, "publishDate")
        if date > self._today and not self._is_on("buildFuture"):
            return f"{key}: {date} is still to come", key
        key, date = self._date(sources, "expiryDate")
        if date and date <= self._today and not self._is_on("buildExpired"):
            return f"{key}: {date} has passed", key
        return None

    def _is_on(self, key: str) -> bool:
        is_on = False
        for settings in self._settings:
            is_on = settings.flag(key, is_on)
        return is_on

    def _date(self, sources: tuple[OldFields, ...], name: str) -> tuple[str, str]:
        keys = [":default"]
        for settings in self._settings:
            keys = settings.child("frontmatter").texts(name) or keys
        for listed in keys:
            for key in _DATE_KEYS[name] if listed == ":default" else [listed]:
                date = without_time(_value(sources, key))
                if re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", date):  # The year 1 stands for no date.
                    return key, date
        return "", ""


def cascades(fields: OldFields) -> list[OldFields]:
    return fields.each("cascade") or [fields.child("cascade")]


def _reaches(cascade: OldFields, document: OldPage, steps: Steps) -> bool:
    """Tell whether a page is within the path and kind to which a ``cascade`` is limited."""
    target = cascade.child("target") or cascade.child("_target")
    kind = ("section" if steps else "home") if document.stem == "_index" else "page"
    typed = target.raw("path").lower() or "*"
    patterns = typed[1:-1].split(",") if typed.startswith("{") else [typed]
    path = "/".join(("", *steps)).lower()
    is_within = any(fnmatch(path + end, each) for each in patterns for end in ("", ".md"))
    return is_within and kind in (target.raw("kind") or kind)


def _is_never_built(fields: OldFields, steps: Steps) -> bool:
    """Tell whether Hugo neither renders nor lists a page, and no other page shows it."""
    if len(steps) < 2 or steps[0] in ("authors", "author", "home") or fields.peek("widget"):
        return False  # profiles and widgets are marked so too
    build = fields.peek("build") or fields.peek("_build")
    return isinstance(build, dict) and all(
        str(build.get(key)).lower() in ("never", "false") for key in ("render", "list")
    )


def _value(sources: tuple[OldFields, ...], key: str) -> str:
    return next(filter(None, (as_text(fields.peek(key)) for fields in sources)), "")
