import pytest
from filled_forms import apply
from loopback import TITLE, csl, preprint
from support import build

REFERENCE = "Wen, L., & Moss, J. (2024). Reading tables row by row. Journal of Tables, 3(2), 10-19."
OTHER = "Okafor, A., & Moss, J. (2023). Tides in very small cups. Journal of Tides, 7(1), 1-9."
BIBTEX = (
    "@article{wen24,\n  title = {Columns First},\n  author = {Wen, Li},\n\n"
    "  journal = {Tables},\n  year = 2024,\n  doi = {10.5555/columns}\n}"
)
RIS = "TY  - JOUR\nTI  - Columns First\nAU  - Wen, Li\nJO  - Tables\nPY  - 2024\nER  - "
ROWS, CUPS, COLUMNS = "Reading tables row by row", "Tides in very small cups", "Columns First"


@pytest.mark.parametrize(
    ("typed", "titles"),
    [
        ("https://doi.org/10.5555/late", [TITLE]),
        ("DOI: 10.5555/late.", [TITLE]),
        ("10.5555/late, arXiv:2401.01234", [TITLE, "A preprint"]),
        ("- 10.5555/late\n- https://arxiv.org/abs/2401.01234v2", [TITLE, "A preprint"]),
        (BIBTEX, [COLUMNS]),
        (f"```bibtex\n{BIBTEX}\n```", [COLUMNS]),
        (RIS, [COLUMNS]),
        (f"10.5555/late\n{BIBTEX}\n{REFERENCE}", [TITLE, COLUMNS, ROWS]),
        (f"{REFERENCE}\nhttps://doi.org/10.5555/rows", [ROWS]),
        (f"{REFERENCE}\nhttps://doi.org/10.5555/late", [ROWS, TITLE]),
        (
            "Wen, L. (2024). Waves in cups. Nature, 1, 2-3.\nWen, L. (2024). Foam. Nature, 1, 4-5.",
            ["Waves in cups", "Foam"],
        ),
        (f"{REFERENCE}\n{OTHER}".replace(". Journal", ".\nJournal"), [ROWS, CUPS]),
        ("see doi:10.5555/late for our paper", [TITLE]),
        (REFERENCE.replace("row by", "row\nby"), [ROWS]),
        (f"{REFERENCE}\n{OTHER}", [ROWS, CUPS]),
        (f"[1] {REFERENCE}\n[2] {OTHER}".replace(". Journal", ".\nJournal"), [ROWS, CUPS]),
    ],
)
def test_papers_are_read_however_they_are_pasted(site, server, typed, titles):
    server.doi(csl())
    server.doi(csl("10.5555/rows", ROWS, ("Li Wen", "Jo Moss"), 2024))
    server.arxiv(preprint(title="A preprint"))
    result = apply(site, "paper", paper=typed)
    assert result.status == 0, result
    assert sorted(paper.title.plain for paper in site.papers) == sorted(titles)


def test_a_paper_reaches_its_authors_pages_once(site, server):
    said = apply(site, "paper", paper=server.doi(csl())).out
    assert "It is listed for Ada Okafor, Li Wen." in said
    assert TITLE in build(site.root).text("people/li-wen/index.html")
    before = site.bib
    assert f'The site already has "{TITLE}"' in apply(site, "paper", paper="10.5555/late").out
    assert site.bib == before


def test_a_published_paper_replaces_its_preprint(site, server):
    server.arxiv(preprint())
    apply(site, "paper", paper="arXiv:2401.01234")
    assert "This replaces its preprint" in apply(site, "paper", paper=server.doi(csl())).out
    assert [paper.venue.plain for paper in site.papers] == ["Journal of Examples"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "this is empty"),
        ("our new paper on tides", "cannot be read as a paper; paste its DOI"),
        ("37189997", "write pmid:37189997"),
        ("10.5555/late\n10.5555/none", "10.5555/none"),
        ("10.5555/late\nhttps://example.org/articles/1", "copy the paper's DOI"),
        (BIBTEX.replace("10.5555/columns", "978-3-319"), 'a DOI starts with "10."'),
        ("refs.bib", "cannot be read as a paper"),
        ("../outside.bib", "cannot be read as a paper"),
        ("@article{a, title = {Open", "in line 1"),
        ("\n".join(f"10.5555/n{n}" for n in range(51)), "more than 50 papers"),
    ],
)
def test_a_mistake_adds_no_paper(site, server, typed, said):
    server.doi(csl())
    (site.root.parent / "outside.bib").write_text(BIBTEX)
    before, result = site.snapshot(), apply(site, "paper", paper=typed)
    assert result.status == 1
    assert said in result.out.partition("Papers to add: ")[2]
    assert site.snapshot() == before


def test_bibtex_names_no_file_and_decides_nothing_for_the_site(site):
    site.write({"budget.pdf": b"%PDF secret", "refs.bib": "@string{j = {Ours}}\n"})
    hostile = (
        "@string{j = {Theirs}}\n@preamble{{\\def\\x{y}}}\n@article{../../escape, author = {Wen, Li}, "
        "title = {<script>alert(1)</script> \\href{javascript:alert(2)}{x} \\input{budget.pdf}}, "
        "journal = j, year = 2024, pdf = {budget.pdf}, preview = {https://example.org/track.png}, "
        "selected = true, people = {ada-okafor}, ids = {search}, code = {https://example.org/code}}"
    )
    assert apply(site, "paper", paper=hostile).status == 0
    built, [paper] = build(site.root), site.papers
    assert [link.target for link in paper.links] == ["https://example.org/code"]
    assert not (paper.selected or paper.people or paper.old_keys or paper.preview)
    assert (site.bib.count("@"), "escape" in site.bib) == (2, False)
    assert not list(built.out.rglob("budget*"))
    for page in built.out.rglob("*.html"):
        assert "<script>alert" not in (html := page.read_text("utf-8"))
        assert 'href="javascript' not in html
