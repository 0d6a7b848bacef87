"""Our own CV, as Word or PDF in each design, comes back with the same facts."""

import shutil

import pytest
from imported_cv import Imported
from support import REPO, run_cli

from scholarfolio.cli.from_cv import create_own_site
from scholarfolio.content.reading.when import read_when
from scholarfolio.model.design import DESIGNS


def facts(site, pages):
    entries = (entry for page in pages for entry in site.entries(page))
    return (
        {(e["kind"], e["title"], read_when(e["when"])[0].periods) for e in entries},
        {(p.title.plain, p.year, p.type, tuple(a.display for a in p.authors)) for p in site.papers},
    )


@pytest.mark.parametrize("ending", ["docx", "pdf"])
@pytest.mark.parametrize("design", DESIGNS)
def test_every_entry_and_paper_comes_back(tmp_path, design, ending):
    original = Imported(shutil.copytree(REPO / "docs/_gallery/researcher", tmp_path / "original"))
    file = tmp_path / f"cv.{ending}"
    assert run_cli("export", "cv", file, "--design", design, cwd=original.root).returncode == 0
    create_own_site(file, tmp_path / "site", None, offline=True)
    site = Imported(tmp_path / "site")
    entries, papers = facts(original, ["cv.md", "talks.md", "teaching.md"])
    assert (len(entries), len(papers)) == (27, 14)
    assert facts(site, ["cv.md"]) == (entries, papers)
    assert site.front()["name"] == original.front()["name"]
