"""The files that run a site: its commands, forms and hosting files."""

from scholarfolio.starter.templates import verbatim

_WORKFLOWS = [f".github/workflows/{name}.yml" for name in ("check", "pages", "sync")]
#: The files that every site has alike. Each template has its file's name, without a leading dot.
_SAME_FOR_ALL = ["run.py", "noxfile.py", ".gitignore", ".readthedocs.yaml", *_WORKFLOWS]


def tool_files(*, lab: bool) -> dict[str, bytes]:
    """Write the files that run a site, by their path in it. A lab has further forms."""
    return {path: verbatim(path.rpartition("/")[2].lstrip(".")) for path in _SAME_FOR_ALL}
