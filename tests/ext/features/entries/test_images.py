"""The picture beside an entry."""

from zipfile import ZipFile

from PIL import Image
from samples import picture
from support import CONF, build, differences, run_cli, write_files


def news(title, image):
    return f":::{{news}} {title}\n:when: 2020\n:image: {image}\n:::\n"


def sizes(site, page):
    return [(int(i["width"]), int(i["height"])) for i in site.page(page).select(".sf-entry img")]


def colours(site):
    """Name each published picture by its strongest channel."""
    pixels = (Image.open(f).convert("RGB").getpixel((0, 0)) for f in site.out.glob("_images/*"))
    return {"rgb"[pixel.index(max(pixel))] for pixel in pixels}


def test_a_picture_is_whole_in_every_list_that_has_room_and_in_no_document(make_site):
    entries = (
        news("Poster <b>", "tall.png") + news("Photo", "wide.png") + news("Icon", "/small.png")
    )
    lists = {
        "brief": ":brief:",
        "compact": ":layout: compact",
        "table": ":layout: table",
        "list": "",
    }
    site = make_site({
        "conf.py": CONF + 'scholarfolio_languages = ["en", "de"]\n',
        "index.md": "# Lab\n",
        "lab/news.md": f"---\ndownloads: docx\n---\n# News\n\n{entries}",
        "lab/news.de.md": "# Neues\n\n" + news("Icon", "wide.png"),
        "lab/tall.png": picture(size=(1000, 2000)),
        "wide.png": picture(size=(1600, 800)),
        "small.png": picture(size=(40, 30)),
        **{f"{name}.md": f"# L\n\n:::{{entries}} news\n{line}\n:::\n" for name, line in lists.items()},
    })  # fmt: skip
    assert site.problems == [] and site.dead_links() == []
    for page in ("lab/news.html", "list.html", "brief.html"):
        assert sizes(site, page) == [(88, 176), (176, 88), (40, 30)]
    assert sorted(sizes(site, "de/list.html")) == [(88, 176), (176, 88), (176, 88)]
    assert sizes(site, "compact.html") == sizes(site, "table.html") == []
    link = site.page("list.html").select_one(".sf-entry-picture")
    assert link.img["alt"] == "Image: Poster <b>"
    assert Image.open(site.out / link["href"]).size == (700, 1400)
    with ZipFile(site.out / "lab/news.docx") as file:
        assert not [name for name in file.namelist() if "media" in name]
        assert b".png" not in file.read("word/document.xml")


def test_no_picture_of_a_hidden_entry_and_no_hidden_picture_is_published(make_site):
    site = make_site({
        "index.md": "---\nname: Ada Okafor\n---\n" + news("A", "_private/red.png") + news("B", "_drafts/red.png")
        + news("Shown", "blue.png") + f"::::{{only}} not html\n{news('Print', 'red.png')}::::\n",
        "draft.md": f"---\ndraft: true\n---\n# Draft\n\n{news('Draft', 'red.png')}",
        "_private/more.md": f"# More\n\n{news('Private', 'red.png')}",
        **dict.fromkeys(("red.png", "_private/red.png", "_drafts/red.png"), picture("red")),
        "blue.png": picture("blue"),
    })  # fmt: skip
    assert colours(site) == {"b"} and "red.png" not in site.read("index.html")
    assert sorted(line.split(":")[1] for line in site.problems) == ["10", "6"]
    assert "_private/more.md" not in run_cli("check", cwd=site.root).stdout


def test_a_rebuild_follows_a_picture_that_comes_changes_and_breaks(make_site):
    site = make_site({"index.md": f"# Lab\n\n{news('A', 'a.png')}"})
    assert 'index.md:5: WARNING: the file "a.png" is missing' in site.problems[0]
    for data, shown in (
        (picture("red"), {"r"}),
        (picture("blue", (90, 99)), {"b"}),
        (b"no", set()),
    ):
        write_files(site.root, {"a.png": data})
        site = build(site.root)
        cold = build(site.root, out=site.root.parent / f"cold{len(data)}")
        assert colours(site) == shown and len(site.problems) == (not shown)
        assert [name for name in differences(site.out, cold.out) if ".doctrees" not in name] == []
    assert "index.md:5" in site.problems[0] and "damaged" in site.problems[0]
