"""The files that run a site: its commands, forms and hosting files."""

from scholarfolio.model.entry import ENTRY_KINDS
from scholarfolio.starter.templates import fill, packaged_file, verbatim

FORMS_FOLDER = ".github/ISSUE_TEMPLATE"
#: What run.py and noxfile.py install packages with. This repository's own two use it too.
INSTALLER = "scholarfolio_install.py"
_WORKFLOWS = [
    f".github/workflows/{name}.yml" for name in ("check", "daily", "forms", "pages", "sync")
]
#: The files that every site has alike. Each template has its file's name, without a leading dot.
_SAME_FOR_ALL = ["run.py", "noxfile.py", ".gitignore", ".readthedocs.yaml", *_WORKFLOWS]
#: The kinds of entry that the form offers first.
_USUAL_KINDS = ("news", "event", "talk", "award")


def tool_files(*, lab: bool) -> dict[str, bytes]:
    """Write the files that run a site, by their path in it. A lab has further forms."""
    same = {path: verbatim(path.rpartition("/")[2].lstrip(".")) for path in _SAME_FOR_ALL}
    same[INSTALLER] = packaged_file(INSTALLER)
    names = ("paper", "entry", "person", "leaving") if lab else ("paper", "entry")
    return same | {f"{FORMS_FOLDER}/{name}.yml": form_file(name) for name in names}


def form_file(name: str) -> bytes:
    """Write one of the GitHub issue forms."""
    kinds = [ENTRY_KINDS[kind] for kind in dict.fromkeys((*_USUAL_KINDS, *ENTRY_KINDS))]
    return fill(f"{name}.yml", kinds="\n".join(f"        - {kind.name}" for kind in kinds))
