"""Times `init`, and the import of the same lab from each generator, small and large."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import median

import yaml

from benchmark.lab import Lab, Member, Work
from benchmark.sites import SPHINX_BUILD
from benchmark.timing import SCHOLARFOLIO, seconds

Files = Iterator[tuple[str, str]]
#: People and papers. Each person also brings five posts.
_SIZES = ((3, 80), (60, 1600))


def _page(body: str = "", **front: object) -> str:
    return f"---\n{yaml.safe_dump(front)}---\n\n{body}\n"


def _name(member: Member) -> str:
    return f"{member.given} {member.family}"


def _biography(member: Member) -> str:
    return "\n\n".join(member.pages["index"])


def _title(work: Work) -> str:
    return work.title.partition(" in {")[0]


def _authors(work: Work) -> list[str]:
    return [" ".join(author) for author in work.authors]


def _posts(lab: Lab) -> Iterator[tuple[str, str]]:
    """Give each post's dated name and its text, which has a link and some HTML."""
    for member in lab.members:
        for number, (page, paragraphs) in enumerate(member.pages.items()):
            body = "\n\n".join([*paragraphs, "<p>See <b>all</b> of</p>", "[our work](/)."])
            title, date = " ".join(paragraphs[0].split()[:5]), f"{2020 + number}-03-02"
            yield f"{date}-{member.id}-{page}", _page(body, title=title, date=date)


def _al_folio(lab: Lab) -> Files:
    owner, *others = lab.members
    yield "_config.yml", f"first_name: {owner.given}\nlast_name: {owner.family}\n"
    yield "_pages/about.md", _page(_biography(owner), layout="about", permalink="/")
    yield "_pages/papers.md", _page("{% bibliography %}", title="Papers", permalink="/papers/")
    profiles = [{"content": f"about_{member.id}.md"} for member in others]
    yield "_pages/people.md", _page(layout="profiles", title="People", profiles=profiles)
    for member in others:
        yield f"_pages/about_{member.id}.md", f"## {_name(member)}\n\n{_biography(member)}\n"
    yield "_bibliography/papers.bib", "".join(work.bibtex for work in lab.works)
    coauthors = {
        family: [{"firstname": [given], "url": f"https://example.org/{family}"}]
        for given, family in (work.authors[0] for work in lab.works[::8])
    }
    yield "_data/coauthors.yml", yaml.safe_dump(coauthors)
    yield from ((f"_posts/{name}.md", text) for name, text in _posts(lab))


def _academicpages(lab: Lab) -> Files:
    owner = lab.members[0]
    yield "_config.yml", yaml.safe_dump({"title": _name(owner), "author": {"name": _name(owner)}})
    yield "_pages/about.md", _page(_biography(owner), permalink="/", title="About")
    for work in lab.works:
        citation = f'{", ".join(_authors(work))}. ({work.year}). "{_title(work)}." {work.venue}.'
        front = {"title": _title(work), "venue": work.venue, "date": f"{work.year}-01-01"}
        yield f"_publications/{work.key}.md", _page(work.abstract, citation=citation, **front)
    for name, text in _posts(lab):
        yield f"_posts/{name}.md", text
        yield f"_talks/{name}.md", text


def _hugoblox(lab: Lab) -> Files:
    yield "config/_default/hugo.yaml", "title: Lab\nbaseURL: https://example.org/\n"
    blocks = [{"block": "people", "content": {"user_groups": ["Researchers"]}}]
    yield "content/_index.md", _page(type="landing", sections=blocks)
    for member in lab.members:
        text = _page(_biography(member), title=_name(member), user_groups=["Researchers"])
        yield f"content/authors/{member.id}/_index.md", text
    for work in lab.works:
        front = {"title": _title(work), "publication": work.venue, "date": f"{work.year}-01-01"}
        text = _page(authors=_authors(work), abstract=work.abstract, **front)
        yield f"content/publication/{work.key}/index.md", text
        yield f"content/publication/{work.key}/cite.bib", work.bibtex
    yield from ((f"content/post/{name}/index.md", text) for name, text in _posts(lab))


def _lab_template(lab: Lab) -> Files:
    yield (
        "_config.yaml",
        yaml.safe_dump({"title": "Lab", "collections": {"members": {"output": True}}}),
    )
    yield "index.md", _page("# Lab")
    for folder, data, component in (
        ("team", "members", "portrait"),
        ("research", "citations", "citation"),
        ("blog", "posts", "post-excerpt"),
    ):
        listing = f'{{% include list.html data="{data}" component="{component}" style="rich" %}}'
        yield f"{folder}/index.md", _page(listing, title=folder.title())
    for member in lab.members:
        yield f"_members/{member.id}.md", _page(_biography(member), name=_name(member), role="phd")
    citations = [
        {"id": f"doi:10.5555/{work.key}", "title": _title(work), "authors": _authors(work)}
        | {"publisher": work.venue, "date": f"{work.year}-01-01", "description": work.abstract}
        for work in lab.works
    ]
    yield "_data/citations.yaml", yaml.safe_dump(citations)
    yield from ((f"_posts/{name}.md", text) for name, text in _posts(lab))


GENERATORS = {
    "al-folio": _al_folio,
    "academicpages": _academicpages,
    "HugoBlox": _hugoblox,
    "Lab Website Template": _lab_template,
}


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def _commands(folder: Path, lab: Lab) -> dict[str, list[str]]:
    """Write what each command reads, and give its words without the new site's folder."""
    write_files(folder, {"papers.bib": "".join(work.bibtex for work in lab.works)})
    init = ["init", "--name", _name(lab.members[0])]
    commands = {"`init`": init, "`init --bib`": [*init, "--bib", "papers.bib"]}
    for generator, files in GENERATORS.items():
        write_files(folder / generator, dict(files(lab)))
        commands[f"`import`, {generator}"] = ["import", generator]
    return commands


def _make_and_build(words: list[str], folder: Path) -> tuple[float, float]:
    shutil.rmtree(folder / "new", ignore_errors=True)
    return seconds([*SCHOLARFOLIO, *words, "new"], folder), seconds(SPHINX_BUILD, folder / "new")


def print_site_imports(rounds: int) -> None:
    rows: dict[str, list[str]] = {}
    for size in _SIZES:
        with tempfile.TemporaryDirectory() as scratch:
            for name, words in _commands(Path(scratch), Lab(*size)).items():
                runs = [_make_and_build(words, Path(scratch)) for _ in range(rounds)]
                made, built = map(median, zip(*runs, strict=True))
                rows.setdefault(name, []).append(f"{made:.2f} s, {made / built:.2f}")
    headings = (f"{people} people, {papers:,} papers" for people, papers in _SIZES)
    print(f"| With its share of the new site's cold build | {' | '.join(headings)} |")
    print("|---" * (len(_SIZES) + 1) + "|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")
