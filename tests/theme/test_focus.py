"""``focus`` keeps its part of a picture in view, whether the build or the browser crops it."""

import io
import json

import pytest
from PIL import Image
from support import CONF, build, write_files

COLOURS = {"red": (255, 0, 0), "lime": (0, 255, 0), "blue": (0, 0, 255)}
#: For each focus, the picture on which it matters and the third of that picture which it names.
KEPT = {
    "top": ("tall", "red"),
    "center": ("tall", "lime"),
    "bottom": ("tall", "blue"),
    "left": ("wide", "red"),
    "right": ("wide", "blue"),
}


def thirds(size):
    row = Image.new("RGB", (3, 1))
    row.putdata(list(COLOURS.values()))
    image = row if size[0] > size[1] else row.transpose(Image.Transpose.TRANSPOSE)
    image.resize(size, Image.Resampling.NEAREST).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def middle_colour(data):
    image = Image.open(io.BytesIO(data)).convert("RGB")
    pixel = image.getpixel((image.width // 2, image.height // 2))
    return list(COLOURS)[pixel.index(max(pixel))]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {
        "conf.py": f'{CONF}scholarfolio_languages = ["en", "ar"]\n',
        "index.md": "# Lab\n",
        "tall.png": thirds((90, 450)),
        "wide.png": thirds((900, 90)),
        "people/left/index.ar.md": "---\nrole: طالبة\n---\n",
        "people/top/index.ar.md": "---\nfocus: bottom\n---\n",
    }
    for focus, (shape, _) in KEPT.items():
        keys, options = f"/{shape}.png\nfocus: {focus}", f":image: /{shape}.png\n:focus: {focus}"
        files[f"people/{focus}/index.md"] = f"---\nname: Ada {focus}\nphoto: {keys}\n---\n"
        files[f"projects/{focus}.md"] = (
            f"---\ntitle: On {focus}\ntags: {focus}\nimage: {keys}\n---\n"
        )
        files[f"{focus}.md"] = (
            f"# Page\n\n:::{{hero}}\n{options}\n:::\n\n:::{{band}} Band\n{options}\n:::\n\n"
            f":::{{projects}}\n:tags: {focus}\n:::\n\n:::{{people}}\n:people: {focus}\n:::\n"
        )
    write_files(root := tmp_path_factory.mktemp("focus"), files)
    built = build(root, html_baseurl="https://example.org/")
    assert built.problems == []
    return built


@pytest.mark.parametrize("focus", KEPT)
def test_the_build_cuts_a_shared_photo_at_each_persons_focus(site, focus):
    page = site.page(f"people/{focus}/index.html")
    addresses = (
        page.select_one("main img.sf-avatar")["src"],
        page.select_one("meta[property='og:image']")["content"],
        json.loads(site.read(f"people/{focus}/resume.json"))["basics"]["image"],
    )
    files = [site.out / "_images" / address.rpartition("/")[2] for address in addresses]
    assert [middle_colour(file.read_bytes()) for file in files] == [KEPT[focus][1]] * 3


@pytest.mark.parametrize("focus", KEPT)
@pytest.mark.parametrize("folder", ["", "ar/"])
def test_a_phone_shows_the_focus_of_every_crop(visit, site, focus, folder):
    page = visit(site, f"{folder}{focus}.html", viewport={"width": 390, "height": 2400})
    page.add_style_tag(content=".sf-hero-text, .sf-hero::after { visibility: hidden; }")
    page.wait_for_function("[...document.images].every(image => image.complete)")
    seen = [middle_colour(image.screenshot()) for image in page.locator("main img").all()]
    translated = "blue" if (folder, focus) == ("ar/", "top") else KEPT[focus][1]
    assert seen == [KEPT[focus][1]] * 3 + [translated]


def test_a_portrait_is_sharp_when_large_and_light_when_small(make_site):
    site = make_site(
        {"index.md": "---\nname: Ada\nphoto: a.png\n---\n", "a.png": thirds((900, 1500))}
    )
    portrait = site.page("index.html").select_one("main img.sf-avatar")
    assert (portrait["width"], portrait["height"]) == ("640", "800")
    assert portrait["srcset"].replace(",", "").split()[1::2] == ["120w", "240w", "400w", "640w"]
    assert (portrait["fetchpriority"], portrait.get("loading")) == ("high", None)


def test_a_wrong_focus_is_a_problem_with_a_remedy(make_site):
    site = make_site(
        {
            "index.md": "---\nname: Ada\nphoto: a.png\nfocus: centre\n---\n",
            "notes.md": "---\nfocus: tides\n---\n# Notes\n\n:::{band} B\n:image: a.png\n:focus: 30%\n:::\n",
            "a.png": thirds((90, 30)),
        }
    )
    profile, band = sorted(site.problems)
    assert profile.startswith("index.md:4:") and 'did you mean "center"?' in profile
    assert band.startswith("notes.md:8:") and "one of top, bottom, left, right, center" in band
