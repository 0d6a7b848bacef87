"""Every file of a new site."""

import re
from collections.abc import Sequence

from scholarfolio.i18n.labels import Labels, load_labels
from scholarfolio.starter.markdown import as_markdown, as_yaml, directive, page_file
from scholarfolio.starter.templates import as_code, fill, tidy_title, verbatim

_WORKFLOWS = [f".github/workflows/{name}.yml" for name in ("check", "pages", "sync")]
#: The files that every site has alike. Each template has its file's name, without a leading dot.
_SAME_FOR_ALL = ["run.py", "noxfile.py", ".gitignore", ".readthedocs.yaml", *_WORKFLOWS]


def site_files(
    title: str, *, lab: bool, bib: bytes | None = None, language: str = ""
) -> dict[str, bytes]:
    """Write a new site's files, by their path in it. ``bib`` becomes refs.bib as it is."""
    from scholarfolio.starter.installation import installation_files  # few commands need it

    title, labels = tidy_title(title), load_labels(language or "en", {})
    pages = _lab_pages(title, labels, has_papers=bool(bib)) if lab else {"index.md": profile(title)}
    return {
        "conf.py": conf_py(title, language=language).encode(),
        **installation_files(),
        "README.md": fill("README.md", title=as_markdown(title)),
        "refs.bib": verbatim("refs.bib") if bib is None else bib,
        **pages,
        **{path: verbatim(path.rpartition("/")[2].lstrip(".")) for path in _SAME_FOR_ALL},
    }


def conf_py(title: str, further_lines: Sequence[str] = (), **settings: object) -> str:
    """Write conf.py with the settings that are not empty, and with hints at some that it lacks."""
    head, _, hints = fill("conf.py", title=as_code(tidy_title(title))).decode().partition("\n\n")
    if settings.get("language") or settings.get("scholarfolio_languages"):
        hints = re.sub(r"(?m)^# language = .*\n", "", hints)
    lines = [f"{name} = {as_code(value)}" for name, value in settings.items() if value]
    return "\n".join([head, *lines, *further_lines, "", hints])


def profile(name: str, *, member: bool = False, biography: str = "", **facts: object) -> bytes:
    """Write a researcher's index.md, with a hint for each thing that is not given.

    Only a lab's member has a place in the directory.
    """
    directory = verbatim("member.yaml").decode() if member else ""
    template = fill("profile.md", directory=directory).decode()
    hints, body = re.split(r"(?m)^---\s+", template)
    given = {key: value for key, value in {"name": name, **facts}.items() if value}
    hints = re.sub(rf"(?m)^# ({'|'.join(given)}):.*\n(#   .*\n)*", "", hints)
    return page_file(biography or body.rstrip(), front=as_yaml(given, has_comments=False) + hints)


def _lab_pages(title: str, labels: Labels, *, has_papers: bool) -> dict[str, bytes]:
    buttons = f"\n[{labels('Our publications')}](publications.md)\n" if has_papers else ""
    headings = {name.lower(): labels(name) for name in ("News", "Research", "People")}
    home = fill("lab.md", title=as_markdown(title), buttons=buttons, **headings)
    if not has_papers:
        # A page with nothing under its heading would be published.
        band = directive("band", labels("Publications"), body=directive("publications"))
        return {"index.md": home + b"\n" + page_file(band)}
    return with_publications_page(home, labels)


def with_publications_page(home: bytes, labels: Labels) -> dict[str, bytes]:
    """Add the latest papers to a home page, and write a page that lists them all."""
    return {
        "index.md": home + b"\n" + fill("recent.md", heading=labels("Recent publications")),
        "publications.md": page_file(f"# {labels('Publications')}", directive("publications")),
    }
