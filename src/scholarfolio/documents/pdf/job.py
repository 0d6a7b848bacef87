"""What goes into a compilation, and what comes out."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from scholarfolio.documents.model import Document
from scholarfolio.i18n.catalogues import locale_of
from scholarfolio.model.problems import Location, Problem


@dataclass(frozen=True)
class Job:
    name: str  #: whose CV it is
    location: Location  #: their cv.md, or else their profile
    language: str
    data: str  #: JSON
    files: Mapping[str, bytes]  #: the images that the data names, each after its content

    @classmethod
    def of(cls, document: Document, *, paper: str, accent: str, photo: str | None) -> "Job":
        """``paper`` is a4 or letter; ``photo`` is one of the document's files."""
        locale = locale_of(document.language)
        data = vars(document.letterhead) | {
            "language": locale.language,
            "region": locale.territory if len(locale.territory or "") == 2 else None,
            "paper": "us-letter" if paper.lower() == "letter" else "a4",
            "accent": accent,
            "photo": photo,
            "body": document.body,
            "papers": document.papers,
        }
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=vars)
        name = document.letterhead.name
        return cls(name, document.location, document.language, text, document.files)


@dataclass(frozen=True)
class Result:
    pdf: bytes | None = None
    problems: tuple[Problem, ...] = ()
    missing: tuple[str, ...] = ()  #: characters that no font has
    installed_fonts: bool = False  #: whether this machine's fonts were used
