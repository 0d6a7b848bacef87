"""A site's copy of the files that scholarfolio gave it, by which an upgrade finds the user's edits.

The copy is a zip file, so that neither git's line ends nor a search and replace can change it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from scholarfolio import __version__
from scholarfolio.starter import running_copy
from scholarfolio.starter.installation import project_file
from scholarfolio.starter.templates import fill
from scholarfolio.starter.tool_files import tool_files
from scholarfolio.storage.archives import pack, unpack

ORIGINALS = ".scholarfolio-originals.zip"


@dataclass(frozen=True)
class Originals:
    #: By path, each text that the site's file may have started from. The oldest is first.
    files: Mapping[str, list[str]] = field(default_factory=dict)
    changelog: str = ""
    version: str = "0"
    commit_time: int = 0  #: 0 if it is not known

    def as_zip(self) -> bytes:
        about = {"version": self.version, "commit_time": self.commit_time}
        members = {"about.json": json.dumps(about), "CHANGELOG.md": self.changelog}
        for path, texts in sorted(self.files.items()):
            members |= {f"{number}/{path}": text for number, text in enumerate(texts, 1)}
        return pack({name: text.encode() for name, text in members.items()})


def read_originals(data: bytes) -> Originals | None:
    """Read a site's originals, or return None if the file is damaged."""
    try:
        members = {name: text.decode() for name, text in unpack(data).items()}
        about, changelog = json.loads(members.pop("about.json")), members.pop("CHANGELOG.md")
        files: dict[str, list[str]] = {}
        for name, text in members.items():
            files.setdefault(name.partition("/")[2], []).append(text)
        return Originals(files, changelog, str(about["version"]), int(about["commit_time"]))
    except (KeyError, TypeError, ValueError):
        return None


def current_originals(*, lab: bool) -> Originals:
    """Collect this version's files. The README has no title, and pyproject.toml has no source."""
    files = {
        "pyproject.toml": project_file("SOURCE"),
        **tool_files(lab=lab),
        "README.md": fill("README.md", title="TITLE"),
    }
    texts = {path: [data.decode()] for path, data in files.items()}
    return Originals(texts, running_copy.changelog(), __version__, running_copy.commit_time())
