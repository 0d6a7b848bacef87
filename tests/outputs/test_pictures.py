"""No published picture says where it was taken, and each still looks as it did."""

import base64
import io
import re
import struct

import pytest
from PIL import Image, PngImagePlugin
from support import CONF, build, write_files

GPS, ORIENTATION, ARTIST = 0x8825, 0x112, 0x13B
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF><rdf:Description exif:GPSLatitude="48,51.4N" '
    b'xmp:Label="Atlantis"><exif:GPSLongitude>2,17.7E</exif:GPSLongitude></rdf:Description></rdf:RDF>'
    b"</x:xmpmeta>"
)
TRACES = (
    b"48,51.4N",
    b"2,17.7E",
    b"Atlantis",
    struct.pack(">II", 4321, 100),
    struct.pack("<II", 4321, 100),
)


def exif():
    tags = Image.Exif()
    tags[ORIENTATION], tags[ARTIST] = 6, "Ada Okafor"
    tags[GPS] = {1: "N", 2: (48.0, 51.0, 43.21), 18: "Atlantis"}
    return tags


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def photo(kind, **options):
    return saved(
        Image.radial_gradient("L").resize((24, 16)).convert("RGB"),
        kind,
        exif=exif().tobytes(),
        **options,
    )


def png_text(packed):
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", XMP.decode(), zip=packed)
    info.add_text("exif:GPSLatitude", "48,51.4N")
    info.add_text("Raw profile type APP1", exif().tobytes().hex(), zip=True)
    return info


JPEG = photo("JPEG", xmp=XMP)
PHOTOS = {
    "text.jpg": JPEG,
    "raw.png": photo("PNG", pnginfo=png_text(False)),
    "link.webp": photo("WEBP", xmp=XMP),
    "download.tif": photo("TIFF"),
    "slides.png": photo("PNG", pnginfo=png_text(True)),
    "files/big.tiff": photo("TIFF", big_tiff=True),
    "files/two.JPG": photo("MPO", save_all=True, append_images=[Image.new("RGB", (4, 4))]),
    "files/no-suffix": JPEG,
    "_static/banner.jpg": JPEG,
    "extra/old.jpg": JPEG,
}
if ".avif" in Image.registered_extensions():
    PHOTOS["files/new.avif"] = photo("AVIF", xmp=XMP)
SVG = f'<svg xmlns="http://www.w3.org/2000/svg"><image href="data:image/jpeg;base64,{base64.b64encode(JPEG).decode()}"/></svg>'
HOME = """
    ---
    name: Ada Okafor
    photo: ada.jfif
    ---
    ![a](text.jpg) [b](link.webp) {download}`download.tif` ![c](drawing.svg)

    <p><img src="raw.png"></p>

    :::{news} Waves
    :slides: slides.png
    :::
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("pictures")
    files = {
        "conf.py": f'{CONF}scholarfolio_files = ["files"]\nhtml_extra_path = ["extra"]',
        "index.md": HOME,
        "ada.jfif": JPEG,
        "drawing.svg": SVG,
        "files/packed.jxl": b"\0\0\0\x0cJXL \r\n\x87\n\0\0\0\x10brobExif....",
        "projects/drawn.md": "---\nimage: /drawing.svg\n---\n",
        "projects/cells.md": "---\nimage: cells.png\n---\n",
        "projects/cells.png": saved(Image.new("I;16", (40, 30), 20000), "PNG"),
        "projects/scan.md": "---\nimage: scan.tif\n---\n",
        "projects/scan.tif": saved(Image.new("I;16B", (40, 30), 20000), "TIFF"),
        "projects/large.md": "---\nimage: large.png\n---\n",
        "projects/large.png": saved(Image.new("P", (6000, 1500)), "PNG"),
    }
    write_files(root, files | PHOTOS)
    build(root)
    return build(root)  # Sphinx copies the originals again


@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_keeps_its_pixels_and_credit_and_loses_its_position(site, name):
    source = site.root / name
    assert source.read_bytes() == PHOTOS[name] and Image.open(source).getexif().get_ifd(GPS)
    copies = list(site.out.rglob(source.name))
    assert copies
    for copy in copies:
        before, after = Image.open(source), Image.open(copy)
        assert not after.getexif().get_ifd(GPS)
        assert after.getexif()[ARTIST] == "Ada Okafor"
        assert after.getexif().get(ORIENTATION) == before.getexif().get(ORIENTATION)
        assert after.tobytes() == before.tobytes()
        everything = copy.read_bytes() + repr(after.info).encode()
        assert [trace for trace in (*TRACES, b"Raw profile") if trace in everything] == []
        Image.open(copy).verify()


def test_a_photo_within_a_drawing_loses_its_position(site):
    drawings = list(site.out.glob("_images/*.svg"))
    assert len(drawings) == 2
    for drawing in drawings:
        inside = base64.b64decode(re.search('base64,([^"]*)', drawing.read_text())[1])
        assert Image.open(io.BytesIO(inside)).size == (24, 16)
        assert not any(trace in inside for trace in TRACES)


def test_what_cannot_be_cleaned_is_held_back(site):
    [problem] = site.problems
    assert problem.startswith('conf.py:2: WARNING: "files/packed.jxl" is not published')
    assert not (site.out / "files/packed.jxl").exists()


def shown(site, page):
    return Image.open((site.out / page).parent / site.page(page).select_one("main img")["src"])


def test_a_jpeg_named_jfif_is_a_photo(site):
    assert shown(site, "index.html").size == (16, 20)


@pytest.mark.parametrize("name", ["cells", "scan"])
def test_sixteen_bits_keep_their_shade(site, name):
    assert 75 <= shown(site, f"projects/{name}.html").convert("L").getpixel((5, 5)) <= 81


def test_a_large_picture_is_shrunk_in_proportion(site):
    assert shown(site, "projects/large.html").size == (1400, 350)
