"""The same lab, written for each builder."""

import json
import sys
from pathlib import Path

from benchmark.lab import PAGES, Lab, Member, Work
from benchmark.pictures import photo, plot

SPHINX_BUILD = [sys.executable, "-m", "sphinx", "-q", ".", "_build/html", "-d", "_build/doctrees"]
#: How many papers a page of research cites. The page that is edited cites more.
_CITED, _CITED_WHEN_EDITED = 5, 25
_FORMULAS = r"""We take $\alpha_{n}$ and $\sigma^2 < NUMBER$, so that

$$
L(\theta) = \frac{1}{NUMBER} \sum_{i=1}^{n} \left( y_i - f_\theta(x_i) \right)^2 .
$$"""


class Site:
    name: str
    pages = ""  #: the folder that holds people/
    portrait = "![A portrait](photo.jpg)"

    def __init__(self, root: Path, lab: Lab) -> None:
        self.root, self.lab = root, lab
        self.edited = root / self.pages / "people" / lab.members[0].id / "research.md"
        self.set_up()
        for number, member in enumerate(lab.members):
            self.write(f"{self.pages}/people/{member.id}/photo.jpg", photo(number, (600, 750)))
            self.write(f"{self.pages}/people/{member.id}/plot.png", plot(number))
            for page in PAGES:
                self.write(self.file_of(member, page), self.page(member, page))
        for work in lab.works:
            self.add_work(work)

    def write(self, name: str, content: str | bytes, mode: str = "w") -> None:
        (path := self.root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        with path.open(f"{mode}b") as file:
            file.write(content.encode() if isinstance(content, str) else content)

    def set_up(self) -> None:
        raise NotImplementedError

    def file_of(self, member: Member, page: str) -> str:
        return f"people/{member.id}/{page}.md"

    def page(self, member: Member, page: str) -> str:
        title = f"{member.given} {member.family}" if page == "index" else page.title()
        blocks, number = self.paragraphs(member, page), self.lab.members.index(member)
        if page == "index":
            blocks.insert(0, self.portrait)
        if page == "research":
            cited = _CITED if number else _CITED_WHEN_EDITED
            blocks = self.with_findings(blocks, number, cited, "![A plot](plot.png)")
        return f"# {title}\n\n" + "\n\n".join(blocks) + "\n"

    def paragraphs(self, member: Member, page: str) -> list[str]:
        """Return a page's paragraphs. One links to a colleague's page, and one to another site."""
        first, second, *others = member.pages[page]
        colleague = self.lab.members[self.lab.members.index(member) - 1]
        inside = f"See [{colleague.family}](../{colleague.id}/research.md)."
        return [f"{first} {inside}", f"{second} [More](https://example.com/{page}).", *others]

    def with_findings(self, blocks: list[str], number: int, cited: int, picture: str) -> list[str]:
        """Add citations to each paragraph, and then a picture and formulas."""
        works = self.lab.works
        keys = [works[(number * _CITED + n) % len(works)].key for n in range(cited)]
        shares = (" ".join(map(self.cite, keys[n :: len(blocks)])) for n in range(len(blocks)))
        citing = [f"{block} {share}" for block, share in zip(blocks, shares, strict=True)]
        return [*citing, picture, _FORMULAS.replace("NUMBER", str(number + 2))]

    def cite(self, key: str) -> str:
        return f"{{cite}}`{key}`"

    def add_work(self, work: Work) -> None:
        self.write("refs.bib", work.bibtex, "a")

    def edit_page(self, words: str) -> None:
        self.write(str(self.edited.relative_to(self.root)), f"\n{words}\n", "a")

    @property
    def command(self) -> list[str]:
        return SPHINX_BUILD


class Ours(Site):
    name = "scholarfolio"
    portrait = ""  # the profile's ``photo`` shows it

    def set_up(self) -> None:
        self.write(
            "conf.py", 'extensions = ["scholarfolio"]\nhtml_baseurl = "https://example.org/"\n'
        )
        self.write("index.md", "# Lab\n\n:::{people}\n:::\n")
        self.write("publications.md", "# Publications\n\n:::{publications}\n:::\n")

    def page(self, member: Member, page: str) -> str:
        if page == "index":
            name = f"---\nname: {member.given} {member.family}\nrole: Researcher\nphoto: photo.jpg\n---\n"
            return name + super().page(member, page)
        if page == "publications":
            return super().page(member, page) + "\n:::{publications}\n:::\n"
        if page == "research":
            return super().page(member, page)
        kind = "position" if page == "cv" else "talk"
        entries = (
            f":::{{{kind}}} {' '.join(text.split()[:4])}\n:when: {2024 - n}\n\n{text.split(' ', 4)[4]}\n:::\n"
            for n, text in enumerate(self.paragraphs(member, page))
        )
        return f"# {page.title()}\n\n" + "\n".join(entries)


class OnePerson(Ours):
    """One researcher at the site's root, with a blog. Each post has a picture of its own."""

    name = "one person"

    def __init__(self, root: Path, lab: Lab, posts: int, *, only_photos: bool = False) -> None:
        self.root, self.lab, (member,) = root, lab, lab.members
        self.edited = root / "research.md"
        self.set_up()
        self.write("photo.jpg", photo(0, (600, 750)))
        self.write("plot.png", plot(0))
        for page in PAGES:
            self.write(f"{page}.md", self.page(member, page).replace(f"../{member.id}/", ""))
        for number in range(posts):
            self._add_post(number, has_photo=only_photos or number % 2 == 0)
        for work in lab.works:
            self.add_work(work)

    def _add_post(self, number: int, *, has_photo: bool) -> None:
        name = f"{2025 - number // 12}-{number % 12 + 1:02}-01-post-{number}"
        file = f"{name}.jpg" if has_photo else f"{name}.png"
        self.write(f"posts/{file}", photo(number, (2400, 1600)) if has_photo else plot(number))
        blocks = [self.lab.text(60).capitalize() + "." for _ in range(5)]
        blocks[0] += " See [my research](../research.md) and [more](https://example.com/)."
        blocks = self.with_findings(blocks, number, 2, f"![A picture]({file})")
        head = f"---\ntags: topic {number % 5}\n---\n# {self.lab.text(5).capitalize()}"
        self.write(f"posts/{name}.md", "\n\n".join([head, *blocks]) + "\n")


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
            'html_theme = "furo"\nbibtex_bibfiles = ["refs.bib"]\nexclude_patterns = ["_build"]\n'
            'myst_enable_extensions = ["dollarmath"]\n',
        )
        self.write("index.md", "# Lab\n\n```{toctree}\n:glob:\npublications\npeople/*/index\n```\n")
        self.write("publications.md", "# Publications\n\n```{bibliography}\n:all:\n```\n")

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
            'extensions = ["myst_parser"]\nhtml_theme = "furo"\nexclude_patterns = ["_build"]\n'
            'myst_enable_extensions = ["dollarmath"]\n',
        )
        self.write("index.md", "# Lab\n")

    def cite(self, key: str) -> str:
        return f"[{key}]"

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

    def cite(self, key: str) -> str:
        return f"[{key}](/papers/{key}/)"

    def add_work(self, work: Work) -> None:
        names = ", ".join(" ".join(author) for author in work.authors)
        matter = {"title": work.title, "names": names, "venue": work.venue, "members": work.members}
        self.write(f"content/papers/{work.key}.md", f"{json.dumps(matter)}\n{work.abstract}\n")

    @property
    def command(self) -> list[str]:
        return ["hugo", "--quiet", "--destination", "_build/html"]
