"""Finding the .bib files that are in a site but are not read."""

import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from posixpath import split

from scholarfolio.model.person import member_folder
from scholarfolio.model.problems import Location, Problem

#: Notepad and TextEdit add an ending of their own.
_BIB = re.compile(r"[^.~].*\.bib(?:tex|latex)?(?:\.txt|\.rtf)?", re.IGNORECASE)


def unread_bib_files(
    root: Path, read: Collection[str], is_accounted_for: Callable[[str], bool]
) -> Iterator[Problem]:
    """``is_accounted_for`` says whether a path is excluded from the site, or is a download.

    Names come from listing folders, so that "Refs.bib" is found where case is ignored too.
    """
    paths = (path for pattern in ("*", "*/*", "people/*/*") for path in root.glob(pattern))
    files = {path.relative_to(root).as_posix() for path in paths if _BIB.fullmatch(path.name)}
    for file in sorted(files):
        folder, name = split(file)
        is_home = folder == member_folder(folder)
        wanted = f"{folder}/refs.bib" if folder and is_home else "refs.bib"
        if file in read or file.startswith("."):
            continue
        if file == wanted and not (path := root / file).is_file():
            cause = f'a link to "{path.readlink()}", which is missing' if path.is_symlink() else ""
            message = f"this is {cause or 'not a file'}; put the .bib file itself here"
            yield Problem(Location(file), message, "bib")
        elif is_accounted_for(file):
            continue
        elif is_home and name.lower() == "refs.bib" and wanted not in files:
            message = 'hosts read only the name "refs.bib", in small letters; rename this file'
            yield Problem(Location(file), message, "bib")
        elif is_home or "refs.bib" not in files:  # elsewhere, it is usually some page's own
            message = (
                f"this file is not read; put publications in {wanted}, "
                "or name a file of works that you only cite in bibtex_bibfiles"
            )
            yield Problem(Location(file), message, "note")
