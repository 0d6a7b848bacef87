"""Pictures at several widths, those that move, and the one that stands for a page in a link."""

import io
import json
import re

import pytest
from blog_samples import BASE, BLOG, animation, mp4_header, picture
from PIL import Image
from support import CONF, build, write_files

UPRIGHT = Image.Exif()
UPRIGHT[0x112] = 6
TEXT = """
    # Pictures

    ![photo](my%20photo.jpg) ![plot](plot.png) ![moves](moves.gif) ![drawn](a.svg)
    ![half](plot.png){width="50%"} ![low](plot.png){height=30px} ![line](plot.png){height=2em}

    :::{talk} Waves
    :papers: wave
    ![entry](plot.png)
    :::
"""


def member(name):
    return f"---\nname: {name}\ncv: false\n---\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("media")
    files = {
        "conf.py": f'{CONF}html_baseurl = "{BASE}"\nscholarfolio_feed_id = "https://old.example.org"',
        "text.md": TEXT,
        "my photo.jpg": picture(1000, 900, "JPEG", noisy=True, quality=98, exif=UPRIGHT.tobytes()),
        "plot.png": picture(600, 300),
        "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="72pt" viewBox="0 0 4 2"/>',
        "projects/film.md": "---\nimage: a.mp4\n---\n",
        "projects/a.mp4": mp4_header(640, 360, turned=True),
        "people/he/index.md": member('"נועה #לוי]"'),
        "people/x/index.md": member("\U00016ac0\U00016ac1"),
        "people/y/index.md": member("\U00016ac2"),
    }
    write_files(root, BLOG | files)
    return build(root)


def image(site, alt):
    return site.page("text.html").select_one(f"img[alt={alt}]")


def test_a_photo_has_upright_copies_and_keeps_its_address(site):
    assert site.problems == site.dead_links() == []
    tag = image(site, "photo")
    assert (tag["width"], tag["height"], tag["loading"]) == ("900", "1000", "lazy")
    copies = re.findall(r"(\S+) (\d+)w", tag["srcset"])
    assert [int(width) for _, width in copies] == [400, 800, 900]
    assert [Image.open(site.out / path).width for path, _ in copies] == [400, 800, 900]
    assert (site.out / "_images/my photo.jpg").is_file()


def test_a_light_picture_stays_as_sharp_as_it_was(site):
    assert image(site, "plot")["src"] == "_images/plot.png"


@pytest.mark.parametrize(
    ("alt", "size"),
    [
        ("drawn", ("96", "48", None)),
        ("half", ("600", "300", "width: 50%;")),
        ("low", ("60", "30", "height: 30px;")),
        ("line", ("600", "300", "width: auto; height: 2em;")),
    ],
)
def test_a_typed_size_keeps_the_proportions(site, alt, size):
    assert tuple(map(image(site, alt).get, ("width", "height", "style"))) == size


def test_an_entrys_picture_is_sized_on_other_pages_too(site):
    tag = site.page("papers/wave/index.html").select_one("img[alt=entry]")
    assert (tag["src"], tag["width"]) == ("../../_images/plot.png", "600")


def test_animations_and_videos_are_published_whole(site):
    [page] = site.out.glob("papers/gauges*/index.html")
    source = site.page(page).select_one("main source")
    assert (page.parent / source["srcset"]).read_bytes() == animation()
    video = site.page("projects/film.html").select_one("main video")
    assert (video["width"], video["height"]) == ("360", "640")


def shared(site, name):
    return site.page(name).select_one('[property="og:image"]')["content"].removeprefix(BASE)


def test_every_page_has_a_picture_for_links(site):
    for address in re.findall(f"<loc>{BASE}(.*?)</loc>", site.read("sitemap.xml")):
        name = address if address.endswith(".html") else f"{address}index.html"
        assert Image.open(site.out / shared(site, name.replace("%E6%BD%AE", "潮"))).width
    lab, ada = shared(site, "index.html"), shared(site, "people/ada/index.html")
    assert Image.open(site.out / lab).size == (1200, 630)
    assert lab == shared(site, "posts/new.html") == shared(site, "projects/film.html")
    assert lab != ada == shared(site, "people/ada/posts/own.html")
    assert shared(site, "text.html") == image(site, "photo")["src"]


def test_a_name_that_no_font_has_is_left_off_its_card(site):
    paths = (shared(site, f"people/{id}/index.html") for id in ("he", "x", "y"))
    hebrew, one, other = ((site.out / path).read_bytes() for path in paths)
    assert hebrew != one == other


def test_a_cold_build_makes_the_same_pictures(site, tmp_path):
    again = build(site.root, out=tmp_path / "out")
    first, second = (
        {p.name: p.read_bytes() for p in s.out.glob("_images/*")} for s in (site, again)
    )
    assert first == second


def test_descriptions(site):
    assert (
        site.page("index.html").select_one("[name=description]")["content"] == "We measure the sea."
    )
    [page] = site.out.glob("papers/gauges*/index.html")
    data = json.loads(site.page(page).select_one('[type="application/ld+json"]').text)
    assert data["@type"] == "Dataset" and "Gauges" in data["description"]


def test_the_feeds_ids_outlast_a_move(site):
    feed = site.read("feed.xml")
    assert {"https://old.example.org/", "https://old.example.org/papers/wave/"} <= set(
        re.findall("<id>(.*)</id>", feed)
    )
    assert f"<id>{BASE}" not in feed and f'href="{BASE}papers/wave/"' in feed


@pytest.mark.parametrize(("alpha", "look"), [(255, "plain"), (128, "clear")])
def test_a_small_picture_that_is_shown_as_it_is_gets_a_ground_only_if_clear(make_site, alpha, look):
    Image.new("RGBA", (300, 200), (0, 0, 0, alpha)).save(file := io.BytesIO(), "PNG")
    site = make_site({"index.md": "# Home\n\n![A plot](plot.png)\n", "plot.png": file.getvalue()})
    assert f'src="_images/plot.png" data-sf-look="{look}"' in site.read("index.html")
