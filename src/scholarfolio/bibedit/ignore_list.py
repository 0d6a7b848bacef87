"""sync-ignore.txt: the papers that ``sync`` never adds.

``sync`` lists each paper that it adds, so that an entry stays away once its owner deletes it.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibliography.fields.identifiers import Identifier
from scholarfolio.model.problems import Location, Problem, UserError, one_line
from scholarfolio.sources.lookup import recognise

IGNORE_FILE = "sync-ignore.txt"
_HEADER = """\
# "scholarfolio sync" never adds a work that is listed here: one DOI or arXiv id a line.
# It lists the works that it adds, so an entry that you delete from refs.bib stays deleted.
# To get such a work back, delete its line here.
"""


class IgnoreList:
    def __init__(self, root: Path) -> None:
        self.file = TextFile.read(root, IGNORE_FILE)
        self._ids: set[Identifier] = set()
        problems = []
        for number, line in enumerate(self.file.text.removeprefix("\ufeff").splitlines(), 1):
            typed = re.split(r"(?:^|\s)#", line)[0].strip()
            if id := _read_line(typed):
                self._ids.add(id.unversioned)
            elif typed:
                message = f'"{typed}" is not one DOI or arXiv id; put # before a comment'
                problems.append(Problem(Location(IGNORE_FILE, number), message, "bib"))
        if problems:  # to go on would add the very paper that its owner does not want
            raise UserError("\n".join(map(str, problems)))

    def holds(self, ids: Iterable[Identifier]) -> bool:
        return any(id.unversioned in self._ids for id in ids)

    def add(self, id: Identifier, title: str) -> None:
        if self.holds([id]):
            return
        if not self.file.text:
            self.file.append(_HEADER, gap=False)
        self.file.append(f"{id.unversioned}  # {one_line(title)}", gap=False)
        self._ids.add(id.unversioned)


def _read_line(typed: str) -> Identifier | None:
    if match := re.fullmatch(r"orcid:(\d+)", typed, re.I):
        return Identifier("orcid", match[1])
    return recognise(typed)
