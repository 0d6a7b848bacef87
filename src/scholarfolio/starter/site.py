"""Every file of a new site."""

import re
from collections.abc import Mapping

from scholarfolio.i18n.catalogues import load_labels
from scholarfolio.i18n.labels import Labels
from scholarfolio.starter.markdown import as_markdown, as_yaml
from scholarfolio.starter.origin import public_source
from scholarfolio.starter.templates import as_string, fill, tidy_title, verbatim

_SAME_FOR_ALL = {
    "run.py": "run.py",
    "noxfile.py": "noxfile.py",
    ".gitignore": "gitignore",
    ".readthedocs.yaml": "readthedocs.yaml",
    ".github/workflows/check.yml": "check.yml",
    ".github/workflows/pages.yml": "pages.yml",
    ".github/workflows/sync.yml": "sync.yml",
}


def site_files(
    title: str, *, lab: bool, bib: bytes | None = None, language: str = ""
) -> dict[str, bytes]:
    """The files by their path in the site. ``bib`` becomes refs.bib as it is."""
    title, labels = tidy_title(title), load_labels(language or "en", {})
    conf = fill("conf.py", title=as_string(title))
    if language:
        conf = re.sub(rb"(?m)^# language = .*\n", b"", conf)
        conf = conf.replace(b"\n\n", f"\nlanguage = {as_string(language)}\n\n".encode(), 1)
    return {
        "conf.py": conf,
        **_installation(),
        "README.md": fill("README.md", title=as_markdown(title)),
        "refs.bib": verbatim("refs.bib") if bib is None else bib,
        **(
            _lab_pages(title, labels, has_papers=bool(bib)) if lab else {"index.md": profile(title)}
        ),
        **{path: verbatim(template) for path, template in _SAME_FOR_ALL.items()},
    }


def profile(
    name: str,
    *,
    member: bool = False,
    facts: Mapping[str, object] | None = None,
    biography: str = "",
) -> bytes:
    """A researcher's index.md, with a hint for each thing that is not given.

    Only a lab's member has a place in the directory.
    """
    directory = verbatim("member.yaml").decode() if member else ""
    template = fill("profile.md", directory=directory).decode()
    hints, body = re.split(r"(?m)^---\s+", template)
    given = {key: value for key, value in {"name": name, **(facts or {})}.items() if value}
    hints = re.sub(rf"(?m)^# ({'|'.join(given)}):.*\n(#   .*\n)*", "", hints)
    values = as_yaml(given, has_comments=False)
    return f"---\n{values}{hints}---\n\n{biography or body.rstrip()}\n".encode()


def _installation() -> dict[str, bytes]:
    """pyproject.toml, and scholarfolio itself if a host could not fetch it."""
    files = {}
    if not (source := public_source()):
        from scholarfolio.starter.wheel import WHEEL_NAME, make_wheel  # few commands need it

        files[f"vendor/{WHEEL_NAME}"] = make_wheel()
        source = f"{{root:uri}}/vendor/{WHEEL_NAME}"  # as hatchling names the site's folder
    pins = "\n".join(f"  {as_string(pin)}," for pin in verbatim("pins.txt").decode().splitlines())
    requirement = as_string(f"scholarfolio @ {source}")
    return {"pyproject.toml": fill("pyproject.toml", requirement=requirement, pins=pins), **files}


def _lab_pages(title: str, labels: Labels, *, has_papers: bool) -> dict[str, bytes]:
    buttons = f"\n[{labels('Our publications')}](publications.md)\n" * has_papers
    headings = {name.lower(): labels(name) for name in ("News", "Research", "People")}
    home = fill("lab.md", title=as_markdown(title), buttons=buttons, **headings)
    if not has_papers:
        # A page with nothing under its heading would be published.
        band = f"\n::::{{band}} {labels('Publications')}\n:::{{publications}}\n:::\n::::\n"
        return {"index.md": home + band.encode()}
    return with_publications_page(home, labels)


def with_publications_page(home: bytes, labels: Labels) -> dict[str, bytes]:
    """The home page with the latest papers, and a page that lists them all."""
    return {
        "index.md": home + b"\n" + fill("recent.md", heading=labels("Recent publications")),
        "publications.md": f"# {labels('Publications')}\n\n:::{{publications}}\n:::\n".encode(),
    }
