"""A word that is hidden, in whatever way, is in no file of the output."""

import io
import re

import pytest
from marked_words import marked, text_in
from PIL import Image
from support import CONF, build, run_cli, write_files

#: Marked words: nowhere, in the PDF alone, and on the web alone. The rest of each names its way.
HUSH, PRINT, WEB = "zqhush", "zqprint", "zqweb"


def png(colour):
    Image.new("RGB", (9, 9), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def paper(word, more=""):
    return f"@article{{{word}, author={{Ada Okafor}}, title={{{word}}}, year=2020, {more}}}\n"


DRAFT_HEADS = {
    "plain": "---\ndraft: true\n---",
    "yes": "---\nDraft: Yes\n---",
    "quoted": '---\ndraft: "TRUE"\n---',
    "ture": "---\ndraft: ture\n---",
    "one": "---\ndraft: 1\n---",
    "list": "---\ndraft: [true]\n---",
    "darft": "---\ndarft: true\n---",
    "drafts": "---\ndrafts: true\n---",
    "nospace": "---\ntitle: T\ndraft:true\n---",
    "indented": "---\ntitle: T\n  draft: true\n---",
    "twice": "---\ndraft: false\ndraft: true\n---",
    "unclosed": "---\ndraft: true\n",
    "unfenced": "draft: true\n",
    "dashes": "—\ndraft: true\n—",
    "toml": "+++\ndraft = true\n+++",
    "late": "<!-- a remark -->\n---\ndraft: true\n---",
    "jekyll": "---\npublished: false\n---",
    "bom": "\ufeff---\r\ndraft: true\r\n---",
}
UNCLEAR = sorted(DRAFT_HEADS.keys() - {"plain", "yes", "quoted", "jekyll", "bom"})
PLACES = [
    *("_drafts/a.md", "posts/_drafts/a.md", "posts/_Drafts/deep/a.md", "posts/.trash/a.md"),
    *(".obsidian/a.md", "posts/.a.md", "Readme.md", "posts/readme.md", "~$cv.md", "files/#a.md#"),
    *("cv (Ada's conflicted copy 2024-05-01).md", "cv.sync-conflict-20240501-101010-ABC.md"),
    *("cv (Copie en conflit de Ada 2024-05-01).md", "cv-DESKTOP-4F2K9QX.md", "cv copy.md"),
    *("cv - Copy.md", "cv (1).md", "cv_BACKUP_123.md", "__MACOSX/a.md", "env/lib/a.md"),
    *("code/venv/a.rst", "code/node_modules/a.md", "projects/p/budget.md", "projects/p/a/b.md"),
    *("notes/a.md", "people/kit/posts/a.md", "odd [1]/a.md", "files/_drafts/a.txt"),
    *("files/~$a.docx", "files/Thumbs.db", "_static/_drafts/zqhush.css", "_static/a.css~"),
]
HOME = f"""\
---
name: Ada Okafor
# {HUSH}yaml
---
<!-- {HUSH}block -->

Tides <!-- {HUSH}inline --> rise.[^shown]

% {HUSH}percent

It costs $5 <!-- {HUSH}price x_1$ --> and $a <!-- {HUSH}formula --> + b_1$.

\\begin{{align}}
a &= b <!-- {HUSH}align --> % {HUSH}tex
\\end{{align}}

<div title="<!-- kept -->"><!-- {HUSH}div <img src="{HUSH}comment.png"> --></div>

::::{{news}} Moved <!-- {HUSH}title -->
:when: 2020

Come by. <!-- {HUSH}news -->

:::{{only}} cv
{HUSH}innews
:::
::::

:::::{{only}} draft
({HUSH}label)=
## {HUSH}heading

{{download}}`{HUSH}.txt` [a]({HUSH}.txt) ![a]({HUSH}.png) <img src="{HUSH}.png"> {{cite}}`{HUSH}cited`

:::{{talk}} {HUSH}talk
:slides: {HUSH}.txt
:::
:::::

:::{{only}} html
{WEB}text
:::

::::{{only}} html
:::{{award}} {WEB}award
:::
::::

:::{{only}} CV
{HUSH}case
:::

:::{{entries}} talk, news, award
:::

```{{bibliography}}
```

[^shown]: A note.
"""
CV = f"""\
# CV <!-- {HUSH}cvtitle -->

:::{{only}} cv
Phone {PRINT}phone.[^a] Also.[^b] {{index}}`{PRINT}index` {{cite}}`{PRINT}cited`

![a]({PRINT}.png)

[^a]: {PRINT}inside
:::

[^b]: {PRINT}outside

## Work

::::{{position}} Reader
:when: 2020

:::{{only}} cv
{PRINT}body
:::
::::

::::{{only}} cv
({PRINT}label)=
## {PRINT}heading

{PRINT}under

:::{{talk}} {PRINT}talk
:papers: shown
:::

:::{{paper}} shown
{PRINT}card
:::
::::

## Later

::::{{only}} not html
### {PRINT}subheading

Text.

:::{{only}} html
## {HUSH}nested
:::
::::

:::{{only}} html
## {WEB}heading

{WEB}under
:::
"""
MISTYPED = f"""\
# Slips

:::{{only}} cv,
{HUSH}condition
:::

:::only cv
{HUSH}braces
:::

:::{{only}}cv
{HUSH}space
:::

```{{only}}cv
{HUSH}code
```

<div>
<!-- {HUSH}open

{HUSH}closed -->
</div>

Still shown.
"""
FILES = {
    "conf.py": f'{CONF}html_baseurl = "https://example.org/"\nhtml_copy_source = True\n'
    'scholarfolio_files = ["files"]\nbibtex_bibfiles = ["cited.bib"]\n',
    "index.md": HOME,
    "cv.md": CV,
    "slips.md": MISTYPED,
    "late.md": f":::{{only}} cv\n# {HUSH}first\n:::\n\n# Late\n",
    "open.md": "---\ndraft: false\n---\n# Open\n\n```\ndraft: true\n```\n",
    "raw.md": '# Raw\n\n<a href="posts/plain.md">a</a>\n',
    "all.md": "# All\n\n```{bibliography}\n:filter: year == '2020'\n:list: bullet\n```\n",
    "old.rst": f"Old\n===\n\n.. {HUSH}rst\n\n.. only:: cv\n\n   {HUSH}rstonly\n",
    "draft.rst": f":draft: true\n\n{HUSH}rstdraft\n==============\n",
    "refs.bib": paper("shown", f"annote={{{HUSH}annote}}, file={{/home/{HUSH}.pdf}}")
    + paper("zotero", f"langid={{english}}, selected={{true}}, annotation={{{HUSH}zotero}}")
    + f"% {paper(HUSH + 'percent')}@comment{{{paper(HUSH + 'comment')}}}\n",
    "cited.bib": (paper(f"{HUSH}cited") + paper(f"{PRINT}cited")).replace("2020", "1999"),
    "people/kit/index.md": f"---\nname: Kit {HUSH}\ndraft: true\n---\n",
    "people/kit/refs.bib": paper(f"{HUSH}kit"),
    "people/jo.md": f"---\nname: Jo {HUSH}\ndraft: true\n---\n",
    "people/jo/refs.bib": paper(f"{HUSH}jo"),
    "people/_drafts/refs.bib": paper(f"{HUSH}nobody"),
    "projects/p/index.md": f"---\ndraft: true\nimage: /{HUSH}.png\n---\n[a](/{HUSH}.txt)",
    "notes/index.rst": ":draft:\n",
    "odd [1]/index.md": "---\ndraft: true\n---\n",
    "env/conda-meta/history": "",
    "code/venv/pyvenv.cfg": "",
    "files/shown.txt": "shown",
    "files/notes.md": f"---\ndraft: true\n---\n{HUSH}listed",
    f"{HUSH}.txt": HUSH,
    f"{HUSH}.png": png("red"),
    f"{HUSH}comment.png": png("green"),
    f"{PRINT}.png": png("blue"),
    **{f"posts/{way}.md": f"{head}\n# {HUSH}{way}\n" for way, head in DRAFT_HEADS.items()},
    **{place: f"# {HUSH}place{number}\n" for number, place in enumerate(PLACES)},
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("hidden") / "site"
    write_files(root, FILES)
    write_files(root.parent, {"elsewhere/a.md": f"# {HUSH}elsewhere"})
    links = {
        "posts/up": "..",
        "top": "..",
        "away": "../elsewhere",
        "away.md": "../elsewhere/a.md",
        "door": "_drafts",
        "door.md": "projects/p/budget.md",
        "_a/there": "../_b",
        "_b/back": "../_a",
    }
    for name, target in links.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).symlink_to(target)
    return build(root)


def test_what_is_hidden_is_in_no_file(site):
    assert marked(site.out, HUSH) == {}
    assert not (site.out / ".doctrees").exists()
    card = site.page("index.html").select_one('[property="og:image"]')["content"]
    assert [path.name for path in site.out.glob("_images/*")] == [card.rpartition("/")[2]]
    assert list(site.out.glob("_downloads/*")) == []


def test_what_is_for_the_cv_is_there_and_nowhere_else(site):
    ways = ["phone", "index", "inside", "outside", "body", "heading", "under", "talk", "card"]
    found = marked(site.out, PRINT)
    assert found.keys() == {"cv.pdf"}
    assert site.page("cv.html").select("hr.footnotes") == []
    assert found["cv.pdf"] >= {PRINT + way for way in (*ways, "subheading")}


def test_what_is_for_the_web_is_not_in_the_cv(site):
    found = marked(site.out, WEB)
    assert "cv.pdf" not in found
    assert found["index.html"] >= {f"{WEB}text", f"{WEB}award"}
    assert site.texts("cv.html", "main h2") == ["Work#", "Later#", f"{WEB}heading#"]
    assert any(name.startswith("_search/") for name in found)  # so the index is searched


def test_the_rest_is_published(site):
    pages = {path.relative_to(site.out).as_posix() for path in site.out.rglob("*.html")}
    typed = {
        f"{name}.html" for name in ("index", "cv", "slips", "late", "open", "raw", "all", "old")
    }
    made = {"404.html", "search.html", "papers/shown/index.html", "papers/zotero/index.html"}
    assert pages == typed | made
    assert "Tides rise." in site.text("index.html") and "A note." in site.text("index.html")
    assert 'title="<!-- kept -->"' in site.read("index.html")
    assert "Still shown." in site.text("slips.html")
    assert site.read("files/shown.txt") == "shown"
    assert "# Open" in site.read("_sources/open.md.txt")


def test_what_is_held_back_in_doubt_is_said(site):
    places = sorted(problem.partition(": ")[0] for problem in site.problems)
    assert [place.partition(":")[0] for place in places] == [
        *(f"posts/{way}.md" for way in UNCLEAR),
        "raw.md",
        *["slips.md"] * 4,
    ]
    noted = set(re.findall(r"note: (.*?):\d+: ", site.log))
    assert noted >= {"posts/jekyll.md", "projects/p/index.md", "cv copy.md", "refs.bib"}
    assert noted >= {"posts/up", "away", "away.md", "door", "cv.md", "index.md"}


def naming(stem):
    """Markdown that names a file in each way, and those files."""
    text = (
        f"[a]({stem}link.txt) {{download}}`{stem}role.txt` [a]({stem}demo/) "
        f'<a href="{stem}anchor.txt">a</a>\n\n'
        f":::{{talk}} Waves\n:when: 2020\n:slides: {stem}slides.txt\n:::\n"
    )
    names = ("link.txt", "role.txt", "anchor.txt", "slides.txt", "demo/a.js")
    files = {stem + name: "x" for name in names}
    return text, files | {f"{stem}demo/index.html": '<script src="a.js"></script>'}


def test_a_hidden_passage_publishes_only_the_files_that_a_document_links_to(make_site):
    (printed, linked), (hidden, unlinked) = naming("cv-"), naming(HUSH)
    loads = f'<iframe src="{HUSH}.html"></iframe><img data-src="{HUSH}.png" src="gone.png">\n'
    site = make_site(
        {
            "conf.py": f'{CONF}html_baseurl = "https://example.org/"',
            "index.md": f"---\nname: Ada Okafor\n---\n::::{{only}} cv\n{loads}::::\n\n"
            f'<div><!-- <a href="{HUSH}.html">a</a> <img src="gone.png"> --></div>',
            "cv.md": f"# CV\n\n::::{{only}} cv\n{printed}::::\n\n"
            f":::::{{only}} html\n::::{{only}} cv\n{hidden}\n{loads}::::\n:::::\n",
            **linked,
            **unlinked,
            f"{HUSH}.html": "x",
            f"{HUSH}.png": png("red"),
        }
    )
    assert site.problems == [] and marked(site.out, HUSH) == {}
    assert {name for name in linked if not (site.out / name).exists()} == {"cv-role.txt"}
    downloads = {file.name for file in site.out.glob("_downloads/*/*")}
    assert downloads == {"cv-role.txt"}


def test_nothing_that_names_a_draft_publishes_its_source(make_site):
    ways = [
        *("[a](a.md)", "[a](b.markdown)", "{download}`a.md`", "{download}`_drafts/c.md`"),
        *("{download}`p/d.md`", '<a href="a.md" download>a</a>', '<iframe src="a.md"></iframe>'),
        '<iframe src="b.markdown"></iframe>',
    ]
    site = make_site(
        {
            "index.md": "\n\n".join(["# Home", *ways, "[demo](demo.html)"]),
            "demo.html": '<a href="a.md" download>a</a><iframe src="_drafts/c.md"></iframe>',
            **dict.fromkeys(("a.md", "b.markdown", "p/index.md"), f"---\ndraft: true\n---\n{HUSH}"),
            **dict.fromkeys(("_drafts/c.md", "p/d.md"), HUSH),
        }
    )
    assert marked(site.out, HUSH) == {} and (site.out / "demo.html").exists()
    places = {problem.partition(": ")[0] for problem in site.problems}
    assert places == {f"index.md:{3 + 2 * number}" for number in range(len(ways))}


def test_a_rebuild_takes_back_the_download_of_a_new_draft(make_site):
    home = "# Home\n\n{download}`a.md` {download}`p/b.md`"
    site = make_site({"index.md": home, "a.md": f"# {HUSH}", "p/b.md": f"# {HUSH}"})
    assert len(list(site.out.glob("_downloads/*/*"))) == 2
    site = make_site({"p/index.md": "---\ndraft: true\n---\n"})
    assert [file.name for file in site.out.glob("_downloads/*/*")] == ["a.md"]
    site = make_site({"a.md": f"---\ndraft: true\n---\n# {HUSH}"})
    assert marked(site.out, HUSH) == {}


def test_a_rebuild_takes_back_what_is_newly_hidden(make_site):
    passage = f"# Home\n\n:::{{only}} extra\n{HUSH} ![a]({HUSH}.png)\n:::\n"
    files = {"index.md": passage, "a/b.md": f"# {HUSH}", f"{HUSH}.png": png("red")}
    site = make_site({"conf.py": f"{CONF}tags.add('extra')", **files})
    assert marked(site.out, HUSH).keys() >= {"index.html", "a/b.html", f"_images/{HUSH}.png"}
    assert "0 added, 0 changed" in build(site.root).log  # the cache serves, from outside
    site = make_site({"a/index.md": "---\ndraft: true\n---\n"})
    assert marked(site.out, HUSH) == {}


def test_a_passage_that_ends_early_or_includes_a_page_is_a_problem(make_site):
    home = f"# A\n\n:::{{only}} cv\n:::{{note}}\nOne\n:::\n{HUSH}\n:::\n\nShown."
    harmless = ":::{only} html\n# Title\n:::\n\n:::{only} cv\n:::{note}\nOne\n:::\n:::\n"
    other = "# B\n\n::::{only} cv\n:::{include} part.md\n:::\n::::\n"
    site = make_site({"index.md": home, "other.md": other, "part.md": "Phone", "c.md": harmless})
    assert marked(site.out, HUSH) == {} and "Shown." in site.text("index.html")
    assert site.texts("c.html", "h1, h2") == ["Title#"]
    assert [re.sub(r"WARNING: |;.*", "", problem) for problem in site.problems] == [
        "index.md:3: this {only} ends early",
        "other.md:3: part.md is also a page of its own",
    ]


@pytest.mark.parametrize("file", ["a.md", "posts/_drafts/a.md", "p/a.md", "p/index.md"])
def test_one_hidden_page_can_be_asked_for(tmp_path, file):
    draft = "---\ndraft: true\n---\n"
    files = dict.fromkeys(("a.md", "p/index.md"), f"{draft}# {HUSH}")
    files |= dict.fromkeys(("posts/_drafts/a.md", "posts/_drafts/b.md", "p/a.md"), f"# {HUSH}")
    files |= {file: files[file].replace(HUSH, "Wanted"), "index.md": "# Home", "conf.py": CONF}
    write_files(tmp_path, files)
    result = run_cli("export", file, "_build/page.md", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Wanted" in (tmp_path / "_build/page.md").read_text("utf-8")
    assert marked(tmp_path / "_build", HUSH) == {}


REPORT = f"""\
---
downloads: pdf, docx, embed
---
# Report <!-- {HUSH}title -->

Shown. <!-- {HUSH}inline --> {{cite}}`shown`

% {HUSH}percent

:::{{only}} draft
{HUSH}draft
:::

:::{{only}} cv
{PRINT}text [a](printed.txt)
:::

:::{{only}} html
{WEB}text
:::

:::{{entries}} talk
:::

:::{{posts}}
:::

:::{{publications}}
:mark: mentees
:::
"""
TALKS = f"""\
# Talks

::::{{only}} draft
:::{{talk}} {HUSH}talk
:::
:::{{mentoring}} Kit Moss
:::
::::

::::{{only}} cv
[a]({HUSH}.txt) {{download}}`{HUSH}.txt` <a href="{HUSH}.txt">a</a>

:::{{talk}} {PRINT}talk
[a](handout.txt)
:::
:::{{mentoring}} Wen Li
:::
::::

::::{{only}} html
:::{{talk}} {WEB}talk
:::
:::{{mentoring}} Jo Park
:::
::::
"""


def test_a_pages_downloads_hide_the_same(make_site):
    authors = "Ada Okafor and Kit Moss and Wen Li and Jo Park"
    site = make_site(
        {
            "conf.py": f'{CONF}html_baseurl = "https://example.org/"',
            "index.md": "---\nname: Ada Okafor\ncv: false\n---\n",
            "report.md": REPORT,
            "talks.md": TALKS,
            "refs.bib": paper("shown").replace("Ada Okafor", authors),
            "posts/a.md": f"---\ndraft: true\ndownloads: pdf, docx, embed\n---\n# {HUSH}",
            **dict.fromkeys(("printed.txt", "handout.txt", f"{HUSH}.txt"), "x"),
        }
    )
    assert site.problems == [] and marked(site.out, HUSH) == {}
    documents, printed = ("report.pdf", "report.docx"), {f"{PRINT}text", f"{PRINT}talk"}
    assert marked(site.out, PRINT) == dict.fromkeys(documents, printed)
    shown = marked(site.out, WEB)
    assert shown["report.embed.html"] == {f"{WEB}text", f"{WEB}talk"}
    assert shown.keys().isdisjoint(documents)
    assert site.read("printed.txt") == site.read("handout.txt") == "x"
    for name in ("report.html", "report.embed.html", *documents):
        text = re.sub("<[^<>]*>", "", text_in(site.out / name))
        mentees = set(re.findall(r"(moss|li|park)\s*‡", text))
        assert mentees == ({"li"} if name in documents else {"park"})


def test_a_page_that_hides_something_is_no_download(make_site):
    site = make_site(
        {
            "conf.py": f'{CONF}scholarfolio_files = ["c.md"]',
            "index.md": '# A\n\n{download}`a.md` <a href="b.md" download>b</a> {download}`d.md`',
            "a.md": f"# A\n\n<!-- {HUSH} -->",
            "b.md": f"# B\n\n:::{{only}} draft\n{HUSH}\n:::",
            "c.md": f"# C\n\n% {HUSH}",
            "d.md": "# D",
        }
    )
    for each in (site, build(site.root)):
        assert marked(each.out, HUSH) == {}
        refused = re.findall(r'(\S+): WARNING: "(.*?)" is not published', "\n".join(each.problems))
        assert refused == [("index.md:3", "a.md"), ("index.md:3", "b.md"), ("conf.py:2", "c.md")]
        assert [file.name for file in each.out.glob("_downloads/*/*")] == ["d.md"]


def test_no_kind_of_bibliography_lists_what_only_the_cv_cites(make_site):
    options = {
        "bullet": ":list: bullet",
        "enumerated": ":list: enumerated",
        "prefix": ":keyprefix: p-",
        "local": ":filter: docname in docnames",
    }
    files = {
        f"{name}.md": f"# A\n\n{{cite}}`{prefix}seen`\n\n:::{{only}} cv\n{{cite}}`{prefix}{HUSH}`\n"
        f":::\n\n```{{bibliography}}\n{option}\n```\n"
        for name, option in options.items()
        for prefix in ["p-" * (name == "prefix")]
    }
    conf = f'{CONF}bibtex_bibfiles = ["cited.bib"]'
    bib = paper("seen") + paper(HUSH)
    site = make_site({"conf.py": conf, "index.md": "# Home", "cited.bib": bib, **files})
    assert marked(site.out, HUSH) == {}
    assert all("seen" in site.text(f"{name}.html") for name in options)


def test_what_is_hidden_stays_hidden_in_every_language(make_site):
    draft = "---\ndraft: true\n---\n"
    cv = (
        f"# CV\n\n::::{{only}} cv\n:::{{award}} {PRINT}one\n:title-de: {PRINT}eins\n\n"
        f"Words.[^1]\n:::\n::::\n\n::::{{only}} html\n:::{{talk}} {WEB}talk\n:::\n::::\n\n"
        f"<!--\n:::{{grant}} {HUSH}comment\n:::\n-->\n\n[^1]: {PRINT}footnote\n"
    )
    site = make_site(
        {
            "conf.py": CONF
            + 'scholarfolio_languages = ["en", "de"]\nscholarfolio_files = ["files"]\n'
            + 'html_baseurl = "https://example.org/"\nhtml_copy_source = True',
            "index.md": "---\nname: Ada Okafor\n---\n",
            "index.de.md": f"<!-- {HUSH}remark -->\n\n{{download}}`index.de.md` {{download}}`plan.de.md`",
            "cv.md": cv,
            "cv.de.md": "# Lebenslauf\n\n## Anderes\n",
            "plan.md": draft,
            "plan.de.md": f"---\ndraft: false\n---\n# {HUSH}plan",
            "plan.fr.md": f"# {HUSH}unlisted",
            "files/a.md": draft,
            "files/a.de.md": f"# {HUSH}file",
            "open.md": "# Open",
            "open.de.md": f"{draft}# {HUSH}unfinished",
            "gone.de.md": f"# {HUSH}orphan",
            "left.md": "# Left out",
            "left.de.md": f"# {HUSH}excluded",
            "people/kit.md": "---\nname: Kit\ndraft: true\n---\n",
            "people/kit.de.md": f"---\nname: {HUSH}kit\n---\n",
            "posts/p/index.md": draft,
            "posts/p/index.de.md": f"# {HUSH}post",
        },
        exclude_patterns=["left.md"],
    )
    assert marked(site.out, HUSH) == {}
    assert marked(site.out, PRINT) == {
        "cv.pdf": {f"{PRINT}one", f"{PRINT}footnote"},
        "de/cv.pdf": {f"{PRINT}eins", f"{PRINT}footnote"},
    }
    assert {"de/cv.html", "de/cv.pdf"} & marked(site.out, WEB).keys() == {"de/cv.html"}
    assert site.texts("de/open.html", "h1") == ["Open#"]


def test_a_file_for_documents_is_published_only_while_one_is_made(make_site):
    def links(name):
        return f'[a]({name}1.txt) {{download}}`{name}2.txt` <a href="{name}3.txt">c</a>'

    def published(site):
        assert site.problems == []
        return {file.stem for file in site.out.rglob("*.txt") if "_static" not in file.parts}

    def only_cv(text):
        return f"::::{{only}} cv\n{text}\n::::\n"

    talk = f":::{{talk}} T\n:slides: /talk4.txt\n\n{links('/talk')}\n:::"
    grant = ":::{grant} G\n:people: li\n\n[b](/shared.txt)\n:::"
    private = {f"{name}{n}" for name in ("cv", "talk") for n in (1, 2, 3)} | {"talk4"}
    site = make_site(
        {
            "index.md": "# Lab\n\n{download}`both.txt`",
            "people/ada/index.md": "---\nname: Ada Okafor\ncv: false\n---\n",
            "people/ada/cv.md": "# CV\n" + only_cv(links("/cv") + " {download}`/both.txt`"),
            "people/ada/talks.md": "# Talks\n" + only_cv(f"{talk}\n{grant}"),
            "people/li/index.md": "---\nname: Li Wen\n---\n",
            "notes/cv.md": "# Nobody's\n" + only_cv(links("/nobody")),
            **{f"{n}.txt": n for n in (*private, "both", "shared", *(f"nobody{n}" for n in "123"))},
        }
    )
    assert published(site) == {"both", "shared"}
    for flag, wanted in (("true", private), ("false", set())):
        write_files(site.root, {"people/ada/index.md": f"---\nname: Ada Okafor\ncv: {flag}\n---"})
        assert published(build(site.root)) == {"both", "shared", *wanted}
