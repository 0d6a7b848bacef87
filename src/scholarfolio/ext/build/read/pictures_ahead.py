"""Resizing pictures on the other cores while a cold build reads, which only fills the cache.

The prepare step makes the pictures that are left, and reports any fault.
"""

from contextlib import suppress
from functools import partial
from pathlib import Path

from sphinx.environment import BuildEnvironment

from scholarfolio.ext.core.state import Edition
from scholarfolio.outputs.gate import Withheld
from scholarfolio.outputs.pictures import PHOTO, printable
from scholarfolio.outputs.resizing import Resizer, Use
from scholarfolio.storage.spare_cores import SpareCores

_RESIZED = (".jpg", ".jpeg", ".png", ".webp", ".heic")


def start_with_portraits(edition: Edition) -> None:
    if edition.works_ahead and not edition.original:
        edition.pictures_ahead = SpareCores()
        for person in edition.tree.people.values():
            _start(edition, person.photo, "portrait", person.focus)


def start_pages_pictures(edition: Edition, env: BuildEnvironment) -> None:
    _start(edition, edition.current_page.image, "teaser")
    for picture in edition.domain.facts[env.docname].pictures:
        _start(edition, picture.path, "text")


def stop(edition: Edition) -> None:
    if cores := edition.pictures_ahead:
        edition.pictures_ahead = None
        cores.close()


def _start(edition: Edition, file: str, use: Use, focus: str = "") -> None:
    if (cores := edition.pictures_ahead) and file.lower().endswith(_RESIZED):
        shared = edition.shared
        with suppress(Withheld):
            cores.start(partial(_resize, shared.gate.admit(file), use, focus, shared.resizer))
            if use == "portrait":
                cores.start(partial(printable, edition.root / file, shared.cache, PHOTO, focus))


def _resize(file: Path, use: Use, focus: str, resizer: Resizer) -> None:
    resizer.resize(file.read_bytes(), use, focus)
