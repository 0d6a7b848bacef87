"""The same lab, written for each builder."""

import json
import sys
from pathlib import Path

from benchmark.lab import PAGES, Lab, Member, Work

SPHINX_BUILD = [sys.executable, "-m", "sphinx", "-q", ".", "_build/html"]


class Site:
    name: str
    pages = ""  #: the folder that holds people/

    def __init__(self, root: Path, lab: Lab) -> None:
        self.root, self.lab = root, lab
        self.edited = root / self.pages / "people" / lab.members[0].id / "teaching.md"
        self.set_up()
        for member in lab.members:
            for page in PAGES:
                self.write(self.file_of(member, page), self.page(member, page))
        for work in lab.works:
            self.add_work(work)

    def write(self, name: str, text: str, mode: str = "w") -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        with (self.root / name).open(mode, encoding="utf-8") as file:
            file.write(text)

    def set_up(self) -> None:
        raise NotImplementedError

    def file_of(self, member: Member, page: str) -> str:
        return f"people/{member.id}/{page}.md"

    def page(self, member: Member, page: str) -> str:
        title = f"{member.given} {member.family}" if page == "index" else page.title()
        return f"# {title}\n\n" + "\n\n".join(member.pages[page]) + "\n"

    def add_work(self, work: Work) -> None:
        self.write("refs.bib", work.bibtex, "a")

    def edit_page(self, words: str) -> None:
        self.write(str(self.edited.relative_to(self.root)), f"\n{words}\n", "a")

    @property
    def command(self) -> list[str]:
        return SPHINX_BUILD


class Ours(Site):
    name = "scholarfolio"

    def set_up(self) -> None:
        self.write(
            "conf.py", 'extensions = ["scholarfolio"]\nhtml_baseurl = "https://example.org/"\n'
        )
        self.write("index.md", "# Lab\n\n:::{people}\n:::\n")
        self.write("publications.md", "# Publications\n\n:::{publications}\n:::\n")

    def page(self, member: Member, page: str) -> str:
        if page == "index":
            name = f"---\nname: {member.given} {member.family}\nrole: Researcher\n---\n"
            return name + super().page(member, page)
        if page == "publications":
            return super().page(member, page) + "\n:::{publications}\n:::\n"
        if page == "teaching":
            return super().page(member, page)
        kind = "position" if page == "cv" else "talk"
        entries = (
            f":::{{{kind}}} {' '.join(text.split()[:4])}\n:when: {2024 - n}\n\n{text.split(' ', 4)[4]}\n:::\n"
            for n, text in enumerate(member.pages[page])
        )
        return f"# {page.title()}\n\n" + "\n".join(entries)


class Bilingual(Ours):
    """Every page has a translation of the same length, and entries are translated in place."""

    name = "two languages"

    def set_up(self) -> None:
        super().set_up()
        self.write("conf.py", 'scholarfolio_languages = ["en", "de"]\n', "a")

    def page(self, member: Member, page: str) -> str:
        text = super().page(member, page)
        prose = text.partition("\n")[0] if ":when:" in text else text
        self.write(self.file_of(member, f"{page}.de"), prose)
        return text.replace(":when:", ":title-de: Titel\n:when:")


class Stock(Site):
    name = "stock"

    def set_up(self) -> None:
        self.write(
            "conf.py",
            'extensions = ["myst_parser", "sphinxcontrib.bibtex", "sphinx_design"]\n'
            'html_theme = "furo"\nbibtex_bibfiles = ["refs.bib"]\nexclude_patterns = ["_build"]\n',
        )
        self.write("index.md", "# Lab\n\n```{toctree}\n:glob:\npublications\npeople/*/index\n```\n")
        self.write(
            "publications.md", "# Publications\n\n```{bibliography}\n:all:\n:list: bullet\n```\n"
        )

    def page(self, member: Member, page: str) -> str:
        lists = {
            "index": "\n```{toctree}\n:glob:\n*\n```\n",
            "publications": f'\n```{{bibliography}}\n:list: bullet\n:filter: author % "{member.family}"\n```\n',
        }
        return super().page(member, page) + lists.get(page, "")


class Floor(Site):
    name = "floor"

    def set_up(self) -> None:
        self.write(
            "conf.py",
            'extensions = ["myst_parser"]\nhtml_theme = "furo"\nexclude_patterns = ["_build"]\n',
        )
        self.write("index.md", "# Lab\n")

    def page(self, member: Member, page: str) -> str:
        return "---\norphan: true\n---\n" + super().page(member, page)


class Hugo(Site):
    name = "Hugo"
    pages = "content"

    def set_up(self) -> None:
        self.write(
            "hugo.toml", 'baseURL = "https://example.org/"\n[taxonomies]\nmember = "members"\n'
        )
        frame = "<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>{{ .Content }}"
        row = '<p><a href="{{ .RelPermalink }}">{{ .Title }}</a> {{ .Params.names }} {{ .Params.venue }}'
        self.write("layouts/_default/single.html", frame + "{{ .Params.names }}")
        self.write("layouts/_default/list.html", frame + "{{ range .Pages }}" + row + "{{ end }}")

    def file_of(self, member: Member, page: str) -> str:
        return "content/" + super().file_of(member, page).replace("index.md", "_index.md")

    def add_work(self, work: Work) -> None:
        names = ", ".join(" ".join(author) for author in work.authors)
        matter = {"title": work.title, "names": names, "venue": work.venue, "members": work.members}
        self.write(f"content/papers/{work.key}.md", f"{json.dumps(matter)}\n{work.abstract}\n")

    @property
    def command(self) -> list[str]:
        return ["hugo", "--quiet", "--destination", "_build/html"]
