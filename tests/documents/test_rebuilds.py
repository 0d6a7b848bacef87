"""The same sources give the same bytes, and one edit reaches everything."""

import subprocess
import sys
import threading

from support import CONF, build, write_files

from scholarfolio.ext.commands.runner import run_build

PAPER = "@article{%s, author={%s}, title={%s}, journal={Notes}, year=2024}\n"
LAB = {
    "conf.py": CONF + 'html_baseurl = "https://example.org/"\n',
    "index.md": "# Lab\n",
    "refs.bib": PAPER % ("one", "Okafor, Ada and Wen, Li", "First finding"),
    "people/ada/index.md": "---\nname: Ada Okafor\n---\n:::{award} Cup\n:::\n",
    "people/li/index.md": "---\nname: Li Wen\n---\n:::{award} Medal for $x^2$\n:::\n",
    **{f"page{n}.md": f"# Page {n}\n" for n in range(6)},
}


def outputs(folder):
    files = [*folder.glob("people/*/cv.pdf"), *folder.glob("people/*/resume.json")]
    return {file.relative_to(folder): file.read_bytes() for file in files}


def test_bytes_are_the_same_rebuilt_in_parallel_and_elsewhere(make_site, tmp_path):
    site = make_site(LAB)
    cold = outputs(site.out)
    assert len(cold) == 4
    assert outputs(build(site.root).out) == cold
    write_files(elsewhere := tmp_path / "else where", LAB)
    command = [sys.executable, "-m", "sphinx", "-q", "-j", "2", elsewhere, tmp_path / "out"]
    subprocess.run(command, check=True)
    assert outputs(tmp_path / "out") == cold


def test_one_new_paper_reaches_everything_and_compiles_one_cv(make_site, read_cv, compiled):
    threads = set(threading.enumerate())
    site = make_site(LAB)
    assert set(threading.enumerate()) <= threads
    assert sorted(compiled) == ["Ada Okafor", "Li Wen"]
    compiled.clear()
    build(site.root)
    assert compiled == []

    with (site.root / "refs.bib").open("a") as bib:
        bib.write(PAPER % ("two", "Okafor, Ada", "Quokka counts"))
    build(site.root)
    assert compiled == ["Ada Okafor"]
    assert "Quokka counts" in read_cv(site, "people/ada").text
    for name in ("people/ada/index.html", "papers/two/index.html", "feed.xml"):
        assert "Quokka counts" in site.read(name)
    assert "Quokka counts" in site.read("people/ada/resume.json")
    assert any(b"Quokka" in f.read_bytes() for f in site.out.glob("_search/*"))


def test_a_reference_follows_its_entry_an_alias_and_the_labels(make_site, read_cv):
    bib = PAPER % ("one", "Okafor, Ada and Eze, Ada", "First finding")
    site = make_site({**LAB, "refs.bib": bib})
    (site.root / "refs.bib").write_text(bib.replace("journal={Notes}", "journal={Jots}, pages=7"))
    assert "Jots, p. 7" in read_cv(build(site.root), "people/ada").text
    alias = LAB["people/ada/index.md"].replace("\n---\n:", "\naliases: [Ada Eze]\n---\n:")
    (site.root / "people/ada/index.md").write_text(alias.replace("Ada Okafor", "Ada Other"))
    assert read_cv(build(site.root), "people/ada").set_in("-Bold") == ["Ada Eze"]
    build(site.root, scholarfolio_labels={"p. {page}": "page {page}"})
    assert "Jots, page 7" in read_cv(site, "people/ada").text


def test_the_quick_pass_keeps_the_link_and_compiles_nothing(make_site, compiled):
    site = make_site(LAB)
    compiled.clear()
    (site.root / "people/ada/index.md").write_text(LAB["people/ada/index.md"].replace("Cup", "Urn"))
    run_build(site.root, site.out, site.out / ".doctrees", only={"people/ada/index"})
    assert compiled == []
    assert "Urn" in site.text("people/ada/index.html")
    assert site.page("people/ada/index.html").select('a[href$="cv.pdf"]')
