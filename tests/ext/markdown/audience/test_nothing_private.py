"""A marked word, hidden in every way or in a file named in every way, is in no byte of the output."""

import base64
import io
import json
import random

import pytest
from marked_words import marked
from PIL import Image
from support import CONF, build, differences, write_files

#: Marked words: nowhere, in documents alone, on the web alone, and everywhere.
HUSH, PRINT, WEB, SHOWN = "zqhush", "zqprint", "zqweb", "zqshown"
BUILDERS = [
    *("html", "dirhtml", "singlehtml", "epub", "latex", "text", "man", "texinfo"),
    *("json", "pickle", "xml", "pseudoxml", "gettext"),
]
SETTINGS = (
    f'{CONF}html_baseurl = "https://example.org/"\nbibtex_bibfiles = ["cited.bib"]\n'
    'scholarfolio_languages = ["en", "de", "zh"]\nhtml_copy_source = True\n'
    'version = "1"\ncopyright = "Ada Okafor"\nexclude_patterns = ["keys.md"]\n'
)


def fenced(opening, text, mark=":"):
    """Put text in a fence that is longer than any that it holds."""
    length = next(n for n in range(3, 99) if mark * n not in text)
    return f"{mark * length}{opening}\n{text}\n{mark * length}"


def indented(first, text, rest="  "):
    return first + text.replace("\n", f"\n{rest}")


#: Each hides any Markdown from everyone.
HIDING = {
    "draft": lambda text: fenced("{only} draft", text),
    "backticks": lambda text: fenced("{only} draft", text, "`"),
    "contradiction": lambda text: fenced("{only} html", fenced("{only} cv", text)),
    "comment": lambda text: f"<!--\n{text}\n-->",
    "midline": lambda text: f"Words <!-- more\n\n{text}\n\nand --> words.",
    "item": lambda text: f"- one <!--\n- two\n\n{text}\n\n- three -->\n- four",
    "cell": lambda text: f"| a |\n|---|\n| b <!-- |\n\n{text}\n\n--> |",
    "heading": lambda text: f"###### Part <!--\n{text}\n-->",
    "dashes": lambda text: f"Words <!—\n\n{text}\n\n—> words.",
    "liquid": lambda text: f"{{% comment %}}\n{text}\n{{% endcomment %}}",
    "kramdown": lambda text: f"{{::comment}}\n{text}\n{{:/comment}}",
    "hugo": lambda text: f"{{{{/*\n{text}\n*/}}}}",
    "latex": lambda text: f"\\iffalse\n{text}\n\\fi",
    "pasted": lambda text: "\u200b" + fenced("{only} draft", text),
    "percent": lambda text: indented("% ", text, "% "),
}
#: These draw a problem, and hide all the same.
SLIPS = {
    "braces": lambda text: fenced("only draft", text),
    "space": lambda text: fenced("{only}draft", text),
    "brackets": lambda text: fenced("[only] draft", text),
    "box": lambda text: fenced("draft", text),
    "condition": lambda text: fenced("{only} draft,", text),
    "short": lambda text: f"::{{only}} draft\n{text}\n::",
    "code": lambda text: f"```{{only}} draft\nWords.\n\n```\n{HUSH}code\n```\n\n{text}\n```",
    "early": lambda text: f":::{{only}} draft\n:::{{note}}\nOne\n:::\n\n{text}\n:::",
    "parent": lambda text: (
        f":::{{tip}}\n:::{{only}} draft\n:::{{note}}\nA\n:::\n\n{text}\n:::\n:::"
    ),
}


def photo(word):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0xA431] = word  # the camera's serial number
    Image.new("RGB", (9, 9), "red").save(data := io.BytesIO(), "JPEG", exif=exif)
    return data.getvalue()


def paper(word, more="", year=2020):
    return f"@article{{{word}, author={{Ada Okafor}}, title={{{word}}}, year={year}, {more}}}\n"


def everything(word):
    """Markdown that leaves each kind of trace, the footnote that it refers to, and its files."""
    text = (
        f"({word}label)=\n###### {word}heading\n\n"
        f"{word}text.[^{word}] {{index}}`{word}index` {{cite}}`{word}cited` {{paper}}`shown`\n"
        f"[a](/{word}.txt) {{download}}`/{word}.txt` ![{word}alt](/{word}.jpg)\n\n"
        f"$$x$$ ({word}equation)\n\n"
        f":::{{talk}} {word}talk\n:when: 2020\n:papers: shown\n:slides: /{word}.txt\n:::\n\n"
        f":::{{news}} {word}news\n:when: 2020\n:::\n\n"
        f":::{{paper}} shown\n{word}card\n:::\n\n"
        f":::{{glossary}}\n{word}term\n  Meaning.\n:::"
    )
    note = f"[^{word}]: {word}note.[^{word}more] {{cite}}`{word}noted`\n\n[^{word}more]: {word}more"
    return text, note, {f"{word}.txt": word, f"{word}.jpg": photo("")}


def naming(file):
    """Markdown that names a file in each way."""
    text = [
        f"[a]({file}) [a]({file}?x=1) [](/{file}) {{download}}`{file}` {{download}}`a <{file}>`",
        f'![a]({file}) <img src="{file}"> <a href="{file}">a</a> <a download href="{file}">a</a>',
        f'<div><iframe src="{file}"></iframe><img srcset="{file} 2x"><video poster="{file}">',
        f'</video><object data="{file}"></object><p style="background: url({file})"></p></div>',
        f"{{bdg-link}}`a <{file}>`",
        f":::{{card}} A\n:link: {file}\n:::",
        f":::{{card}} A\n:img-top: {file}\n:::",
        f":::{{button-link}} {file}\nA\n:::",
        f":::{{figure}} {file}\n:target: {file}\nA\n:::",
        f":::{{image}} {file}\n:loading: embed\n:::",
        f":::{{talk}} Waves\n:when: 2020\n:slides: {file}\n:links: [a]({file})\n:::",
        f":::{{band}} B\n:image: {file}\n:::",
        f":::{{video}} {file}\n:::",
        f":::{{gallery}}\n![a]({file})\n:::",
        f":::{{logos}}\n![a]({file})\n:::",
        f"```{{literalinclude}} {file}\n```",
        f"```{{include}} {file}\n```",
        f"```{{include}} {file}\n:literal:\n```",
        f"```{{include}} {file}\n:code: text\n```",
        f"```{{eval-rst}}\n`a <{file}>`__\n\n.. include:: {file}\n   :literal:\n```",
    ]
    if not file.endswith(".jpg"):
        text += [
            f"```{{raw}} html\n:file: {file}\n```",
            f"```{{csv-table}}\n:file: {file}\n```",
        ]
    return "\n\n".join(text)


def notebook():
    cell = {"cell_type": "code", "metadata": {"tags": ["remove-cell"]}, "outputs": []}
    cells = [cell | {"source": f"{HUSH}cell", "execution_count": 1}]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


DRAWING = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- {HUSH}svg --></svg>'
#: Each holds a marked word that is not for readers, and is named in every way.
PRIVATE_FILES = {
    "_drafts/a.txt": f"{HUSH}underscore",
    "_drafts/a.jpg": photo("") + f"{HUSH}picture".encode(),
    "_drafts/a.mp4": f"{HUSH}video",
    "notes/Drafts/a.csv": f"{HUSH}folder",
    "projects/secret/a.txt": f"{HUSH}project",
    "plan.md": f"---\ndraft: true\n---\n{HUSH}draft",
    "status.md": f"---\nstatus: draft\n---\n{HUSH}status",
    "remarks.md": f"# Remarks\n\nSeen. <!-- {HUSH}remark -->",
    "remarks.md.bak": f"<!-- {HUSH}backup -->",
    "keys.md": f"---\nsalary: {HUSH}key\n---\n# Keys",
    "old.bib": paper("old", f"file={{/home/{HUSH}.pdf}}"),
    "part.txt": f"Seen. <!-- {HUSH}part -->",
    "notes.Rmd": f"---\ndraft: true\n---\n{HUSH}rmd",
    ".env": f"{HUSH}dot",
    "sync-ignore.txt": f"# {HUSH}ignored",
    "camera.jpg": photo(f"{HUSH}serial"),
    "drawing.svg": DRAWING,
    "work.ipynb": notebook(),
    "refs.bib": paper("shown", f"annote={{{HUSH}annote}}") + f"% {paper(HUSH + 'paper')}",
    "conf.py": f"{SETTINGS}# {HUSH}conf\n"
    'html_static_path = ["_static"]\nhtml_extra_path = ["extra", "refs.bib", "plan.md"]\n'
    f'scholarfolio_footer = "[a](_drafts/a.txt) ![b](camera.jpg) [c](refs.bib) <!-- {HUSH}footer -->"\n'
    'html_logo = latex_logo = "camera.jpg"\nhtml_favicon = "drawing.svg"\n'
    'latex_additional_files = ["refs.bib", "_drafts/a.txt"]\n'
    'scholarfolio_files = ["notes", "_drafts/a.txt", "refs.bib", "conf.py", "remarks.md", ".env"]\n',
}


def site_files():
    files, cited, body, notes = dict(PRIVATE_FILES), "", [], []
    audiences = {f"{HUSH}{name}": hide for name, hide in (HIDING | SLIPS).items()}
    audiences[PRINT] = lambda text: fenced("{only} cv", text)
    audiences[WEB] = lambda text: fenced("{only} html", text)
    for word, hide in audiences.items():
        text, note, own = everything(word)
        body.append(f"{hide(text)}\n\n{SHOWN}{word[2:]}")
        notes.append(note)
        files |= own
        cited += paper(f"{word}cited", year=1999) + paper(f"{word}noted", year=1999)
    hiding = "\n\n".join([*body, "```{bibliography}\n```", *notes])
    pasted = base64.b64encode(photo(f"{HUSH}pasted")).decode()
    for number, file in enumerate(PRIVATE_FILES):
        fields = f"downloads: docx\nimage: {file}\nlinks:\n  data: {file}"
        files[f"names{number}.md"] = f"---\n{fields}\n---\n# Names\n\n{naming(file)}"
        files[f"people/p{number}.md"] = f"---\nname: Kit {number}\nphoto: /{file}\n---"
        files["refs.bib"] += paper(f"k{number}", f"pdf={{{file}}}, preview={{{file}}}")
    pages = ["cv", "rest", "old", "frame", *(f"names{n}" for n in range(len(PRIVATE_FILES)))]
    return files | {
        "index.md": "---\nname: Ada Okafor\ndownloads: docx\n---\n"
        f":::{{entries}} talk, news\n:::\n\n{fenced('{toctree}', chr(10).join(pages))}",
        "cv.md": f"# CV\n\n{hiding}",
        "cv.de.md": f"# Lebenslauf <!-- {HUSH}german -->",
        "cv.zh.md": f"# 简历\n\n{hiding}",
        "rest.md": f"---\nsummary: A $2 % {HUSH}summary$ b <!-- {HUSH}value -->\n<!--\ntitle: {HUSH}lines\n-->\n---\n# Rest\n\n"
        f"$$\na = 2 % {HUSH}formula\n$$\n\n$x = 2% {HUSH}inline$\n\n[//]: # ({HUSH}link)\n\n"
        f"+++ {HUSH}break\n\n:::{{talk}} T <!-- {HUSH}title -->\n:where: A <!-- {HUSH}option -->\n:::\n\n"
        f"```{{raw}} html\n<!-- {HUSH}raw -->\n```\n\n![a](data:image/jpeg;base64,{pasted})\n\n"
        f"[^stale]: {HUSH}stale",
        "old.rst": f"Old\n===\n\n.. {HUSH}rst\n\n.. only:: draft\n\n   {HUSH}only [#]_ [#a]_\n\n"
        f"Seen [#]_\n\n.. [#] {HUSH}first\n.. [#] {SHOWN}second\n.. [#a] {HUSH}named\n",
        "frame.md": '# Frame\n\n<iframe src="demo.html"></iframe>',
        "demo.html": "".join(f'<iframe src="{file}"></iframe>' for file in PRIVATE_FILES),
        "cited.bib": cited,
        "projects/secret/index.md": "---\ndraft: true\n---\n",
        **dict.fromkeys(("_static/a.jpg", "extra/a.jpg"), photo(f"{HUSH}asset")),
        **dict.fromkeys(("_static/drafts/a.txt", "extra/.git/config"), f"{HUSH}swept"),
        "extra/.well-known/security.txt": SHOWN,
    }


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    write_files(root := tmp_path_factory.mktemp("private") / "site", site_files())
    return root


@pytest.fixture(scope="module")
def cold(root):
    return build(root, out=root.parent / "cold")


@pytest.mark.parametrize("builder", BUILDERS)
def test_no_builder_publishes_what_is_hidden(root, builder, request):
    site = request.getfixturevalue("cold") if builder == "html" else build(root, builder)
    assert marked(site.out, HUSH) == {}
    pasted = base64.b64encode(photo(f"{HUSH}pasted")).decode()[40:200]
    assert marked(site.out, pasted.lower().replace("+", r"\+")) == {}
    shown = set().union(*marked(site.out, SHOWN).values())
    assert shown >= {f"{SHOWN}hush{name}" for name in HIDING | SLIPS} | {f"{SHOWN}second"}
    documents = {
        f"{folder}cv.{ending}" for folder in ("", "de/", "zh/") for ending in ("pdf", "docx")
    }
    linked = (f"{PRINT}.txt", ".scholarfolio-files")  # for the sake of the documents' links
    printed = {name for name in marked(site.out, PRINT) if not name.endswith(linked)}
    assert printed == (documents if builder in ("html", "dirhtml") else set())
    assert documents.isdisjoint(marked(site.out, WEB))


def test_each_audience_gets_all_that_is_its_own(cold):
    site = cold
    ways = ("heading", "text", "index", "cited", "talk", "news", "card", "term", "note", "noted")
    for word, files in ((PRINT, ("cv.pdf", "zh/cv.docx")), (WEB, ("cv.html", "zh/cv.html"))):
        found = marked(site.out, word)
        assert all(found[file] >= {word + way for way in ways} for file in files)
        assert (site.out / f"{word}.txt").is_file()
    assert f"{PRINT}talk" in marked(site.out, PRINT)["de/cv.pdf"]
    assert site.read(".well-known/security.txt") == SHOWN
    assert "@article{shown" in site.read("refs.bib")
    for name in ("camera.jpg", "_static/a.jpg", "a.jpg"):
        assert Image.open(site.out / name).size == (9, 9)


def test_a_rebuild_hides_and_says_the_same(root, cold):
    build(root)
    again = build(root)
    assert differences(cold.out, again.out) == []
    assert sorted(cold.problems) == sorted(again.problems)


#: Each shows what it holds.
HOLDING = {
    "note": lambda text: fenced("{note}", text),
    "backticks": lambda text: fenced("{tip}", text, "`"),
    "dropdown": lambda text: fenced("{dropdown} More", text),
    "quote": lambda text: indented("> ", text, "> "),
    "item": lambda text: indented("- Item\n\n  ", "") + indented("", text),
    "details": lambda text: f"<details>\n\n{text}\n\n</details>",
}


class RandomPage:
    """Ways of hiding and of holding, nested at random, with who may see each word."""

    def __init__(self, seed):
        self.random, self.notes, self.files = random.Random(seed), [], {}
        self.words = {HUSH: set(), PRINT: set(), WEB: set(), SHOWN: set()}
        self.text = "\n\n".join(self.blocks({"web", "print"}, 4) for _ in range(5))

    def blocks(self, audience, depth):
        count = self.random.randint(1, 3)
        return "\n\n".join(self.block(audience, depth) for _ in range(count))

    def block(self, audience, depth):
        kind = self.random.choice(
            ["leaf", "hide", "hold", "hold", "cv", "html"] if depth else ["leaf"]
        )
        if kind == "leaf":
            return self.leaf(audience)
        if kind in ("cv", "html"):
            left = audience & {"print" if kind == "cv" else "web"}
            return fenced(f"{{only}} {kind}", self.blocks(left, depth - 1))
        ways, left = (HIDING, set()) if kind == "hide" else (HOLDING, audience)
        return ways[self.random.choice(sorted(ways))](self.blocks(left, depth - 1))

    def leaf(self, audience):
        mark = {0: HUSH, 1: WEB if "web" in audience else PRINT, 2: SHOWN}[len(audience)]
        self.words[mark].add(word := f"{mark}{len(self.words[mark])}x")
        kind = self.random.choice(["text", "entry", "footnote", "link", "include"])
        if kind == "footnote":
            self.notes.append(f"[^n{len(self.notes)}]: {word}")
            return f"See[^n{len(self.notes) - 1}] `<!--` this."
        if kind in ("link", "include"):
            self.files[file := f"f{len(self.files)}.txt"] = word
            return f"[{word}]({file})" if kind == "link" else f":::{{include}} {file}\n:::"
        return word if kind == "text" else f":::{{talk}} {word}\n:when: 2020\n:::"


@pytest.mark.parametrize("seed", range(12))
def test_ways_nested_at_random_show_each_word_to_its_audience_alone(make_site, seed):
    page = RandomPage(seed)
    site = make_site(
        {
            "conf.py": f'{CONF}html_baseurl = "https://example.org/"\n'
            'scholarfolio_languages = ["en", "de"]',
            "index.md": "---\nname: Ada Okafor\ndownloads: docx\n---\n:::{entries} talk\n:::",
            "cv.md": "\n\n".join(["# CV", page.text, *page.notes]),
            "cv.de.md": "# Lebenslauf",
            **page.files,
        }
    )
    assert site.problems == [] and marked(site.out, HUSH) == {}
    found, words = marked(site.out, "zq"), page.words
    assert found.get("cv.html", set()) == words[SHOWN] | words[WEB]
    assert found.get("cv.docx", set()) == words[SHOWN] | words[PRINT]
    for name, held in found.items():
        if not name.endswith(".txt"):  # which a page or a document links to
            assert held.isdisjoint(words[WEB if name.endswith((".pdf", ".docx")) else PRINT]), name
