"""HEIC photos, wherever a picture can be named, with the extra and without it."""

import io
import re
import sys
from zipfile import ZipFile

import pillow_heif
import pytest
from PIL import Image, ImageCms
from samples import picture

from scholarfolio.outputs.decoding import BadPicture, open_picture


def photo(image=None, **options):
    """A photo that is stored on its side, with a position. Upright, its top half is red."""
    if image is None:
        image = Image.new("RGB", (128, 64), "blue")
        image.paste("red", (0, 0, 64, 64))
        exif = Image.Exif()
        exif[0x112], exif[0x110], exif[0x8825] = 6, "SecretPhone", {1: "N", 2: (51.0, 30.0, 0.0)}
        options["exif"] = exif.tobytes()
    heif = image if isinstance(image, pillow_heif.HeifFile) else pillow_heif.from_pillow(image)
    heif.save(buffer := io.BytesIO(), quality=95, **options)
    return buffer.getvalue()


PAGES = {
    "index.md": "---\nname: Ada Okafor\nphoto: a.HEIC\n---\n",
    "projects/tides.md": "---\nimage: /a.HEIC\n---\n# Tides\n",
    "hero.md": "# H\n\n:::{hero} Big\n:image: a.HEIC\n:::\n",
    "band.md": "# B\n\n:::{band} Wide\n:image: a.HEIC\n:::\n",
    "gallery.md": "# G\n\n:::{gallery} trip\n:::\n",
    "figure.md": "# F\n\n:::{figure} b.heic\n:scale: 50%\nCaption\n:::\n",
    "text.md": "---\ndownloads: docx, pdf\n---\n# T\n\n![A photo](b.heic)\n",
    "misnamed.md": "# M\n\n![A photo](c.jpg)\n",
    "news.md": "# N\n\n:::{news} Trip\n:image: a.HEIC\n:::\n",
    "refs.bib": "@misc{k, title={Ebb}, author={Okafor, Ada}, year=2020,\n preview={a.HEIC}}",
}


def site_files():
    names = ("a.HEIC", "b.heic", "c.jpg", "trip/one.heic", "trip/two.heic")
    return {**PAGES, **dict.fromkeys(names, photo()), "trip/two.png": picture()}


def is_upright(data):
    image = Image.open(io.BytesIO(data)).convert("RGB")
    top, foot = (image.getpixel((image.width // 2, y)) for y in (2, image.height - 2))
    return top[0] > 200 > top[2] and foot[2] > 200 > foot[0]


def test_a_photo_is_shown_everywhere_upright_and_without_its_position(make_site):
    site = make_site(site_files())
    assert site.problems == [] and site.dead_links() == []
    for name in (*(f[:-3] for f in PAGES if f.endswith(".md")), "papers/k/index"):
        file = site.out / f"{name}.html"
        source = site.page(file).select_one("main img")["src"]
        assert source.endswith(".webp"), name
        assert name == "index" or is_upright((file.parent / source).read_bytes()), name
    assert len(site.page("gallery.html").select(".sf-gallery img")) == 2
    with ZipFile(site.out / "text.docx") as word:
        (name,) = [each for each in word.namelist() if "media" in each]
        assert is_upright(word.read(name))
    for file in site.out.glob("_images/*"):
        assert file.suffix.lower() != ".heic" and b"SecretPhone" not in file.read_bytes()


def test_a_photo_inside_html_draws_a_note(make_site):
    site = make_site({"index.md": '# Lab\n\n<p><img src="a.heic"></p>\n', "a.heic": photo()})
    assert re.search(r"index.md:3.*write it as !\[\]\(a.heic\)", site.log)
    assert b"SecretPhone" not in (site.out / "a.heic").read_bytes()


def test_without_the_extra_each_line_says_what_to_type(make_site, monkeypatch):
    files = site_files()
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    site = make_site(files)
    advice = '"scholarfolio @" to "scholarfolio[heic] @"'
    assert [line for line in site.problems if advice not in line] == []
    assert sorted(re.match(r"[^:]+:\d+", line)[0] for line in site.problems) == [
        "band.md:4", "figure.md:3", "gallery.md:3", "hero.md:4", "index.md:3", "misnamed.md:3",
        "news.md:4", "projects/tides.md:2", "refs.bib:2", "text.md:6",
    ]  # fmt: skip
    assert "to show it, add" not in site.log
    assert site.dead_links() == []
    with pytest.raises(BadPicture, match=r"scholarfolio\[heic\]"):
        open_picture(files["b.heic"], 100)


@pytest.mark.parametrize(
    ("primaries", "curve", "signal", "meant"),
    [
        (1, 13, (0.8, 0.4, 0.2), (204, 102, 51)),
        (12, 13, (0.8, 0.4, 0.2), (219, 94, 31)),  # Display P3
        (9, 16, (0.4, 0.4, 0.4), (111, 111, 111)),  # PQ, at 32 cd/m²
        (9, 18, (0.5, 0.5, 0.5), (137, 137, 137)),  # HLG
    ],
)
def test_ten_bits_and_named_colours_become_srgb(primaries, curve, signal, meant):
    pixel = b"".join(round(each * 65535).to_bytes(2, "little") for each in signal)
    deep = pillow_heif.from_bytes("RGB;16", (64, 64), pixel * 64 * 64)
    data = photo(
        deep,
        color_primaries=primaries,
        transfer_characteristics=curve,
        matrix_coefficients=6,
        full_range_flag=1,
    )
    assert open_picture(data, 32).getpixel((9, 9)) == pytest.approx(meant, abs=4)


def test_an_opened_picture_has_its_profile_applied_and_no_metadata():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    red = open_picture(photo(Image.new("RGB", (64, 64), "blue"), icc_profile=swapped), 32)
    assert red.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=6)
    upright = open_picture(photo(), 64)
    assert (upright.size, upright.info, dict(upright.getexif())) == ((32, 64), {}, {})


@pytest.mark.parametrize("length", [0, 20, 400])
def test_a_cut_photo_is_called_damaged(length):
    with pytest.raises(BadPicture, match="is damaged"):
        open_picture(photo()[:length], 100)
