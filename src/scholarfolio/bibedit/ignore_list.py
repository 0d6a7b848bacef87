"""sync-ignore.txt: the papers that ``sync`` never adds.

``sync`` and ``add`` list each paper that has an entry, so that a deleted entry stays away.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from scholarfolio.bibedit.text_file import TextFile
from scholarfolio.bibliography.citations_file import plain_line
from scholarfolio.bibliography.identifiers import DOI, Identifier
from scholarfolio.bibliography.limits import Budget
from scholarfolio.bibliography.syntax.entries import BibFile
from scholarfolio.model.problems import Location, Problem, UserError
from scholarfolio.sources.lookup import recognise

IGNORE_FILE = "sync-ignore.txt"
_HEADER = """\
# "scholarfolio sync" never adds a work that is listed here: one DOI or arXiv id a line.
# It lists the works that have an entry, so one that you delete from refs.bib stays deleted.
# To get such a work back, delete its line here.
"""


class IgnoreList:
    def __init__(self, root: Path, bib_files: Iterable[TextFile] = ()) -> None:
        """Read the list. For this run it also holds the works that ``bib_files`` comment out."""
        self.file = TextFile.read(root, IGNORE_FILE)
        self._ids: set[Identifier] = set()
        problems = []
        for number, line in enumerate(self.file.text.removeprefix("\ufeff").splitlines(), 1):
            typed = re.split(r"(?:^|\s)#", line)[0].strip()
            if own_id := re.fullmatch(r"orcid:(\d+)", typed, re.I):
                self._ids.add(Identifier("orcid", own_id[1]))
            elif id := recognise(typed):
                self._ids.add(id.unversioned)
            elif typed:
                message = f'"{typed}" is not one DOI or arXiv id; put # before a comment'
                problems.append(Problem(Location(IGNORE_FILE, number), message, "bib"))
        if problems:  # to go on would add the very paper that its owner does not want
            raise UserError("\n".join(map(str, problems)))
        for file in bib_files:
            for text in BibFile(file.text, file.name, {}, Budget()).put_aside:
                words = re.findall(rf"{DOI}|\S+", re.sub(r'[{}",]', " ", text))
                self._ids.update(id.unversioned for word in words if (id := recognise(word)))

    def holds(self, ids: Iterable[Identifier]) -> bool:
        return any(id.unversioned in self._ids for id in ids)

    def add(self, id: Identifier, title: str) -> None:
        if self.holds([id]):
            return
        if not self.file.text:
            self.file.append(_HEADER, gap=False)
        self.file.append(f"{id.unversioned}  # {plain_line(title)}", gap=False)
        self._ids.add(id.unversioned)
