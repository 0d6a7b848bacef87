"""Pictures and a long name in a browser: nothing is lost on a dark ground or cut off."""

import io

import pytest
from PIL import Image, ImageDraw
from support import CONF, build, write_files

NAME = "The Interdisciplinary Laboratory for Coastal Oceanography, Tides and Estuarine Ecosystems"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40" width="300"><path {} d="M5 18h50v4H5z"/></svg>'
HAIR = (200, 0, 0)


def saved(image, kind="PNG"):
    image.save(data := io.BytesIO(), kind)
    return data.getvalue()


def plot(ink):
    image = Image.new("RGBA", (600, 400))
    ImageDraw.Draw(image).line([(40, 40), (40, 360), (560, 360)], ink, 3)
    return saved(image)


def portrait(head_top):
    image = Image.new("RGB", (600, 1000), (210, 225, 240))
    ImageDraw.Draw(image).ellipse((170, head_top, 430, head_top + 340), HAIR)
    return saved(image, "JPEG")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictures")
    pages = {
        "index.md": f"# {NAME}\n\n:::{{hero}} We measure tides\n:image: high.jpg\n:alt: Ada\n:::\n",
        "text.md": "# T\n![a](plot.png)\n\n![b](plot.svg)\n\n<p><img src='plot.png' alt='c'></p>",
        "white.md": "# W\n![a](white.png)\n\n![b](white.svg)\n\n![c](plot.png){.only-dark}",
        "band.md": "# B\n:::{band} One\n:image: plot.png\n:alt: a\n:::\n\n:::{band} Two\n![b](plot.png)\n:::",
        "gallery.md": "# G\n:::{gallery}\n![a](plot.png)\n:::",
        "projects/one.md": "---\nimage: /plot.png\n---\n# One",
        "papers.md": "# P\n:::{publications}\n:::",
        "refs.bib": "@article{a, title={T}, author={Ada Okafor}, year=2020, preview={plot.png}}",
        "people/ada.md": "---\nname: Ada Okafor\nphoto: /high.jpg\n---",
        "people/li.md": "---\nname: Li Wen\nphoto: /low.jpg\n---",
        "team.md": "# Team\n:::{people}\n:layout: portraits\n:::",
    }
    pictures = {"plot.png": plot("black"), "white.png": plot("white")}
    pictures |= {"plot.svg": SVG.format(""), "white.svg": SVG.format('fill="#FFF"')}
    pictures |= {"high.jpg": portrait(25), "low.jpg": portrait(330)}
    write_files(root, {"conf.py": CONF, **pages, **pictures})
    built = build(root)
    assert built.problems == []
    return built


def shown(picture):
    picture.scroll_into_view_if_needed()
    picture.evaluate("(image) => image.decode()")
    return Image.open(io.BytesIO(picture.screenshot())).convert("RGB")


def ground(picture):
    image = shown(picture).convert("L")
    return image.getpixel((image.width // 2, image.height // 4))


@pytest.mark.parametrize(
    "path", ["text.html", "band.html", "projects/one.html", "papers.html", "papers/a/index.html"]
)
def test_a_transparent_plot_stands_on_white_in_the_dark_theme(visit, site, path):
    grounds = [
        *map(
            ground, visit(site, path, color_scheme="dark").locator("main img:not(.sf-avatar)").all()
        )
    ]
    assert set(grounds) == {255}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_gallerys_large_view_has_white_under_a_plot(visit, site, scheme):
    page = visit(site, "gallery.html", color_scheme=scheme)
    page.locator(".sf-enlarge").click()
    assert ground(page.locator("dialog img")) == 255


def test_a_picture_that_was_drawn_for_a_dark_ground_keeps_it(visit, site):
    pictures = visit(site, "white.html", color_scheme="dark").locator("main img").all()
    assert [ground(picture) < 50 for picture in pictures] == [True] * 3


def head_in(image):
    """The first and last rows of the head, as shares of the picture's height."""
    rows = [
        y
        for y in range(image.height)
        if any(
            red > 2 * green + 40
            for red, green, _ in (image.getpixel((x, y)) for x in range(0, image.width, 4))
        )
    ]
    return rows[0] / image.height, (rows[-1] + 1) / image.height


def test_a_portrait_keeps_the_whole_head(visit, site):
    heads = [head_in(shown(each)) for each in visit(site, "team.html").locator("main img").all()]
    assert [top > 0.02 and bottom < 0.98 for top, bottom in heads] == [True, True]


@pytest.mark.parametrize("width", [360, 800, 1366])
def test_a_hero_keeps_the_top_of_the_head_and_the_bar_the_whole_name(visit, site, width):
    page = visit(site, viewport={"width": width, "height": 800})
    assert head_in(shown(page.locator(".sf-hero-picture img")))[0] > 0.02
    name, bar = (page.locator(each) for each in (".sf-brand span", ".sf-bar"))
    assert name.inner_text() == NAME
    assert name.evaluate("(span) => span.scrollHeight <= span.clientHeight")
    assert name.bounding_box()["height"] <= bar.bounding_box()["height"] <= 80
