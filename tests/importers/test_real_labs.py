"""Two labs' real sites, made from Lab Website Template and read in place."""

import html
import re

import pytest
import yaml
from support import corpus

from scholarfolio.bibliography.duplicates import squeezed

COUNTS = {
    "dna-replication": {"People": 24, "Publications": 57, "Posts": 25},
    "brain-to": {"People": 30, "Publications": 155, "Posts": 3, "Projects": 4},
}
ALUMNI = {"dna-replication": 16, "brain-to": 10}


@pytest.fixture(scope="module", params=COUNTS)
def lab(request, move_in):
    return move_in(corpus("sites") / "lab-website-template" / request.param)


def letters(title):
    return squeezed(title).replace("+", "")


def test_every_member_paper_and_post_comes_over(lab):
    assert lab.counts.items() >= COUNTS[lab.old.name].items()
    profiles = [path.read_text("utf-8") for path in lab.root.glob("people/*/index.md")]
    assert sum("group: Alumni" in profile for profile in profiles) == ALUMNI[lab.old.name]
    citations = yaml.safe_load((lab.old / "_data/citations.yaml").read_bytes())
    shown = [c["title"] for c in citations if not c.get("remove") and "Manubot" not in c["title"]]
    titles = {letters(paper.title.plain) for paper in lab.papers.values()}
    assert {letters(html.unescape(re.sub(r"<[^>]*>", "", title))) for title in shown} == titles


def test_there_is_no_problem_and_no_leftover(lab):
    assert lab.built.problems == []
    for path in (*lab.root.rglob("*.md"), lab.root / "refs.bib"):
        text = path.read_text("utf-8")
        assert not re.search(r"\{%|[\ufdd0-\ufdef]|Lorem ipsum|my_comment|Cool Data", text), path


def test_each_members_and_posts_address_leads_on(lab):
    urls = [
        f"/members/{p.stem}.html" for p in lab.old.glob("_members/*") if "template" not in p.name
    ]
    urls += [f"/{p.stem.replace('-', '/', 3)}.html" for p in lab.old.glob("_posts/*")]
    assert len({lab.follow(url) for url in urls}) == lab.counts["People"] + lab.counts["Posts"]
