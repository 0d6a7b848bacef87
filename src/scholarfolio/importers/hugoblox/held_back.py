"""The pages that Hugo does not publish: drafts, and those whose time has not come or is past."""

import datetime
import re

from scholarfolio.importers.common.data_files import OldFields, as_text
from scholarfolio.importers.common.entries import without_time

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

    def cause(self, *sources: OldFields) -> tuple[str, str] | None:
        """Give a message, and the key that causes it, if a page is held back.

        ``sources`` are the page's front matter, and then each ``cascade`` that reaches the page.
        """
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


def _value(sources: tuple[OldFields, ...], key: str) -> str:
    return next(filter(None, (as_text(fields.peek(key)) for fields in sources)), "")
