"""The front matter that makes a page a document.

A site may use these keys for something else, so what is not understood is only a note.
"""

from scholarfolio.content.reading.fields import Fields, split_commas
from scholarfolio.model.page import DOWNLOADS
from scholarfolio.model.problems import Location, did_you_mean

_OTHER_NAMES = {"word": "docx"}


def read_downloads(fields: Fields) -> tuple[str, ...]:
    found = []
    for typed in split_commas(fields.loose_text("downloads").lower()):
        for word in typed.split():
            if (name := _OTHER_NAMES.get(word, word.lstrip("."))) in DOWNLOADS:
                found.append(name)
            else:
                advice = did_you_mean(word, DOWNLOADS, f"write {', '.join(DOWNLOADS)} or several")
                fields.note("downloads", f'"{word}" is no kind of download; {advice}')
    return tuple(dict.fromkeys(found))


def read_max_pages(fields: Fields) -> tuple[int, Location] | None:
    typed = fields.loose_text("max_pages")
    if typed.isdecimal() and len(typed) < 6 and int(typed):
        return int(typed), fields.location("max_pages")
    if typed:
        fields.note("max_pages", f'"max_pages" cannot be "{typed}"; write a whole number')
    return None
