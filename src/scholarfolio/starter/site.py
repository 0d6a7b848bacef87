"""Every file of a new site."""

import re
from collections.abc import Sequence

from scholarfolio.i18n.labels import Labels, load_labels
from scholarfolio.starter.markdown import as_markdown
from scholarfolio.starter.researcher import (
    link_to_publications,
    publications_page,
    researcher_pages,
)
from scholarfolio.starter.templates import as_code, fill, tidy_title, verbatim
from scholarfolio.starter.tool_files import tool_files


def site_files(
    title: str, *, lab: bool, bib: bytes | None = None, language: str = ""
) -> dict[str, bytes]:
    """Write a new site's files, by their path in it. ``bib`` becomes refs.bib as it is."""
    title, labels = tidy_title(title), load_labels(language or "en", {})
    files = files_without_pages(title, lab=lab, bib=bib, language=language)
    if lab:
        return files | _lab_pages(title, labels, has_papers=bool(bib))
    return files | researcher_pages(title, labels)


def files_without_pages(
    title: str, *, lab: bool = False, bib: bytes | None, language: str = ""
) -> dict[str, bytes]:
    """Write what a new site has besides its pages."""
    from scholarfolio.starter.installation import installation_files  # few commands need it

    return own_files(title, lab=lab, bib=bib, language=language) | installation_files()


def own_files(
    title: str, *, lab: bool = False, bib: bytes | None, language: str
) -> dict[str, bytes]:
    """Write what a new site has besides its pages and what it installs."""
    from scholarfolio.starter.originals import ORIGINALS, current_originals  # few commands need it

    title = tidy_title(title)
    return {
        "conf.py": conf_py(title, language=language).encode(),
        "README.md": fill("README.md", title=as_markdown(title)),
        "refs.bib": verbatim("refs.bib") if bib is None else bib,
        **tool_files(lab=lab),
        ORIGINALS: current_originals(lab=lab).as_zip(),
    }


def conf_py(title: str, further_lines: Sequence[str] = (), **settings: object) -> str:
    """Write conf.py with the settings that are not empty, and with hints at some that it lacks."""
    head, _, hints = fill("conf.py", title=as_code(tidy_title(title))).decode().partition("\n\n")
    if settings.get("language") or settings.get("scholarfolio_languages"):
        hints = re.sub(r"(?m)^# language = .*\n", "", hints)
    lines = [f"{name} = {as_code(value)}" for name, value in settings.items() if value]
    return "\n".join([head, *lines, *further_lines, "", hints])


def _lab_pages(title: str, labels: Labels, *, has_papers: bool) -> dict[str, bytes]:
    buttons = f"\n[{labels('Our publications')}](publications.md)\n" if has_papers else ""
    headings = {name.lower(): labels(name) for name in ("News", "Research", "People")}
    headings |= {"recent": labels("Recent publications"), "all": link_to_publications(labels)}
    home = fill("lab.md", title=as_markdown(title), buttons=buttons, **headings)
    return {"index.md": home, **publications_page(labels)}
