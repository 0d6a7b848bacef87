"""Every file of a new site."""

from scholarfolio.starter.origin import install_origin
from scholarfolio.starter.templates import (
    as_field,
    as_markdown,
    as_string,
    fill,
    tidy_title,
    verbatim,
)

_SAME_FOR_ALL = {
    "noxfile.py": "noxfile.py",
    ".gitignore": "gitignore",
    ".readthedocs.yaml": "readthedocs.yaml",
    ".github/workflows/check.yml": "check.yml",
    ".github/workflows/pages.yml": "pages.yml",
    ".github/workflows/sync.yml": "sync.yml",
}


def site_files(title: str, *, lab: bool, bib: bytes | None = None) -> dict[str, bytes]:
    """The files by their path in the site. ``bib`` becomes refs.bib as it is."""
    title = tidy_title(title)
    requirement = as_string(install_origin().requirement)
    return {
        "conf.py": fill("conf.py", title=as_string(title)),
        "pyproject.toml": fill("pyproject.toml", requirement=requirement),
        "README.md": fill("README.md", title=as_markdown(title)),
        "refs.bib": verbatim("refs.bib") if bib is None else bib,
        **(_lab_pages(title, has_papers=bool(bib)) if lab else {"index.md": profile(title)}),
        **{path: verbatim(template) for path, template in _SAME_FOR_ALL.items()},
    }


def profile(name: str, *, member: bool = False) -> bytes:
    """A researcher's index.md. Only a lab's member has a place in the directory."""
    directory = verbatim("member.yaml").decode() if member else ""
    return fill("profile.md", name=as_field("name", name), directory=directory)


def _lab_pages(title: str, *, has_papers: bool) -> dict[str, bytes]:
    home = fill("lab.md", title=as_markdown(title))
    if not has_papers:
        # A heading, or a page, with nothing under it would be published.
        return {"index.md": home + b"\n:::{publications}\n:::\n"}
    return {
        "index.md": home + b"\n" + verbatim("recent.md"),
        "publications.md": b"# Publications\n\n:::{publications}\n:::\n",
    }
