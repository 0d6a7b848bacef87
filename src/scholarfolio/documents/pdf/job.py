"""What goes into a compilation, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass

from scholarfolio.model.problems import Location, Problem


@dataclass(frozen=True)
class Job:
    name: str  #: whose CV it is
    location: Location  #: their cv.md, or else their profile
    language: str
    data: str  #: JSON
    files: Mapping[str, bytes]  #: the images that the data names, each after its content


@dataclass(frozen=True)
class Result:
    pdf: bytes | None = None
    problems: tuple[Problem, ...] = ()
    missing: tuple[str, ...] = ()  #: characters that no font has
    installed_fonts: bool = False  #: whether this machine's fonts had a say
