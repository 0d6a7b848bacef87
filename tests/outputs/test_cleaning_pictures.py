"""A cleaned picture looks as it did, keeps its credits, and says nothing else."""

import base64
import gzip
import io
import re
import struct
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageSequence, PngImagePlugin

from scholarfolio.outputs.cleaning import CannotClean, write_cleaned

ORIENTATION, ARTIST, COPYRIGHT, EXIF, GPS = 0x112, 0x13B, 0x8298, 0x8769, 0x8825
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
XMP = (
    b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    b'<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:e="e" e:GPSLatitude="SECRET">'
    b"<e:History>/home/SECRET/a.psd</e:History><dc:creator><rdf:Seq><rdf:li>Ada &amp; Bo</rdf:li>"
    b"</rdf:Seq></dc:creator></rdf:Description></rdf:RDF></x:xmpmeta>"
)
PIXELS = Image.radial_gradient("L").resize((24, 16)).convert("RGB")


def exif():
    tags = Image.Exif()
    tags.update(
        {ORIENTATION: 6, ARTIST: "Ada Okafor", COPYRIGHT: "CC BY", 270: "SECRET", 316: "SECRET"}
    )
    tags[GPS] = {1: "N", 2: (48.0, 51.0, 43.21), 18: "SECRET"}
    tags[EXIF] = {0xA431: "SECRET", 0xA430: "SECRET", 0x927C: b"SECRET", 0xA001: 1}
    return tags.tobytes()


def saved(kind, **options):
    PIXELS.copy().save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def photo(kind, **options):
    return saved(kind, exif=exif(), icc_profile=PROFILE, **options)


def png_text():
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", XMP.decode())
    info.add_text("Comment", "SECRET")
    info.add_text("Raw profile type APP1", "SECRET", zip=True)
    info.add(b"prVt", b"SECRET")
    return info


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def box(kind, *parts):
    return (8 + len(body := b"".join(parts))).to_bytes(4) + kind + body


IPTC = b"\x1c\x02\x5a\0\x06SECRET\x1c\x02\x50\0\x07By-line"
EXTRA = segment(0xED, b"Photoshop 3.0\08BIM\x04\x04\0\0" + len(IPTC).to_bytes(4) + IPTC)
EXTRA += segment(0xE0, b"JFXX\0SECRET") + segment(0xEB, b"JP SECRET")
JPEG = photo("JPEG", xmp=XMP, comment="SECRET")
VIDEO = box(b"ftyp", b"isom") + box(b"moov", box(b"udta", box(b"loci", b"SECRET")))
FRAMES = {"save_all": True, "append_images": [PIXELS.rotate(40)]}
PHOTOS = {
    "plain.jpg": JPEG,
    "no-suffix": JPEG,
    "misnamed.svg": JPEG,
    "iptc.jpg": JPEG[:2] + EXTRA + JPEG[2:],
    "progressive.jpg": photo("JPEG", progressive=True, restart_marker_blocks=1),
    "a.png": photo("PNG", pnginfo=png_text()),
    "moving.png": photo("PNG", **FRAMES),
    "a.webp": photo("WEBP", xmp=XMP),
    "moving.webp": photo("WEBP", xmp=XMP, **FRAMES),
    "a.tif": photo("TIFF"),
    "big.tif": photo("TIFF", big_tiff=True),
    "pages.tif": saved("TIFF", description="SECRET", compression="tiff_lzw", **FRAMES),
    "a.gif": saved("GIF", comment="SECRET", loop=3, **FRAMES),
}
if ".avif" in Image.registered_extensions():
    PHOTOS["a.avif"] = photo("AVIF", xmp=XMP)


def cleaned(folder, name, data):
    """Return the bytes that would be published."""
    (source := folder / name).write_bytes(data)
    (target := folder / "copy").unlink(missing_ok=True)
    is_written = write_cleaned(source, target)
    assert source.read_bytes() == data and target.exists() == is_written
    return target.read_bytes() if is_written else data


def looks(data):
    image = Image.open(io.BytesIO(data))
    tags = [image.getexif().get(tag) for tag in (ORIENTATION, ARTIST, COPYRIGHT)]
    details = [image.info.get(key) for key in ("icc_profile", "loop")]
    return tags, details, [frame.tobytes() for frame in ImageSequence.Iterator(image)]


@pytest.mark.parametrize("trailer", [b"", VIDEO, b"SECRET"], ids=["alone", "video", "text"])
@pytest.mark.parametrize("name", PHOTOS)
def test_a_photo_keeps_only_its_looks_and_credits(tmp_path, name, trailer):
    copy = cleaned(tmp_path, name, PHOTOS[name] + trailer)
    assert b"SECRET" in PHOTOS[name] and b"SECRET" not in copy and b"Raw profile" not in copy
    assert not any(struct.pack(f"{order}II", 4321, 100) in copy for order in "<>")
    assert looks(copy) == looks(PHOTOS[name])
    for credit in (b"Ada &amp; Bo", b"By-line"):
        assert (credit in copy) == (credit in PHOTOS[name])
    (tmp_path / name).write_bytes(copy)
    assert not write_cleaned(tmp_path / name, tmp_path / "again")


def test_a_second_picture_and_a_thumbnail_go(tmp_path):
    small = saved("JPEG")
    with_thumbnail = JPEG[:2] + segment(0xE1, b"Exif\0\0" + exif()[6:] + small) + small[2:]
    for data in (photo("MPO", **FRAMES), with_thumbnail):
        assert data.count(b"\xff\xd8\xff") == 2
        assert cleaned(tmp_path, "a.jpg", data).count(b"\xff\xd8\xff") == 1


def test_a_heic_loses_its_thumbnail_and_its_video(tmp_path):
    items = [
        (b"hvc1", b"PIXELS"),
        (b"hvc1", b"SECRET"),
        (b"Exif", b"\0\0\0\6" + exif()),
        (b"uri ", b"SECRET"),
    ]

    def head(start):
        kinds, places = b"", b""
        for number, (kind, data) in enumerate(items, 1):
            kinds += box(b"infe", struct.pack(">BxxxHH", 2, number, 0), kind, b"\0")
            places += struct.pack(">HHHII", number, 0, 1, start, len(data))
            start += len(data)
        return box(b"ftyp", b"heic") + box(
            b"meta",
            bytes(4),
            box(b"iinf", bytes(4), b"\0\4", kinds),
            box(b"iref", bytes(4), box(b"thmb", struct.pack(">HHH", 2, 1, 1))),
            box(b"iloc", bytes(4), b"\x44\0\0\4", places),
        )

    data = (
        head(len(head(0)) + 8)
        + box(b"mdat", *(d for _, d in items), b"SECRET")
        + box(b"mpvd", VIDEO)
    )
    copy = cleaned(tmp_path, "a.heic", data)
    assert copy.index(b"PIXELS") == data.index(b"PIXELS") and b"Ada Okafor" in copy
    assert b"SECRET" not in copy and b"thmb" not in copy and copy.count(b"hvc1") == 1


def test_jpeg_xl_loses_its_boxes_of_metadata(tmp_path):
    start, pixels = box(b"JXL ", b"\r\n\x87\n"), box(b"jxlc", b"PIXELS")
    assert (
        cleaned(tmp_path, "a.jxl", start + box(b"brob", b"ExifSECRET") + pixels) == start + pixels
    )


def test_a_map_and_a_stack_keep_what_their_pixels_mean(tmp_path):
    tags = {33550: (30.0, 30.0, 0.0), 270: "ImageJ=1.54\nimages=2\nfile=/Users/SECRET/a"}
    copy = cleaned(tmp_path, "a.tif", saved("TIFF", tiffinfo=tags) + b"second plane")
    kept = Image.open(io.BytesIO(copy)).tag_v2
    assert kept[33550] == tags[33550] and kept[270].startswith("ImageJ=1.54\nimages=2\nfile=~/a")
    assert copy.endswith(b"second plane") and b"SECRET" not in copy


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.NEF", PHOTOS["a.tif"], "raw file"),
        ("a.cr3", box(b"ftyp", b"crx "), "raw file"),
        ("a.psd", b"8BPS\0\1", "Photoshop"),
        ("dng.tif", saved("TIFF", tiffinfo={50706: b"\1\4\0\0"}), "instrument"),
        *((name, PHOTOS[name][:-40], "cut off") for name in ("a.png", "a.webp", "a.gif", "a.tif")),
        ("a.jpg", JPEG[:90], "cut off"),
        ("a.svg", b"<svg><g>", "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_cleaned_is_refused(tmp_path, name, data, words):
    with pytest.raises(CannotClean, match=words):
        cleaned(tmp_path, name, data)
    assert not (tmp_path / "copy").exists()


@pytest.mark.parametrize(
    "data",
    [b"", b"%PDF-1.7", b"Our moov is free", b"GATTACA" * 99, b'{"a": 1}', gzip.compress(b"a,b", mtime=0), saved("PNG"), b"<svg>\r\n<g/></svg>"],
)  # fmt: skip
def test_other_files_need_no_copy(tmp_path, data):
    (source := tmp_path / "file").write_bytes(data)
    assert not write_cleaned(source, tmp_path / "copy")


DRAWING = f"""<?xml version="1.0" encoding="UTF-8"?><!-- SECRET -->
<!DOCTYPE svg [<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/"><!ENTITY a "SECRET">]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ns_ai;" xmlns:ink="http://www.inkscape.org/namespaces/inkscape"
  xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:dc="dc" xmlns:rdf="rdf" content="SECRET" ink:export-filename="SECRET">
<?xpacket SECRET?><title>C:\\Users\\Ada SECRET\\plan.vsd</title><ink:view a="SECRET"/><i:pgf><![CDATA[SECRET]]></i:pgf>
<metadata>SECRET<rdf:RDF><rdf:Description rdf:about="SECRET"><dc:source>SECRET</dc:source><dc:creator>Ada</dc:creator></rdf:Description></rdf:RDF></metadata>
<style>/* SECRET */ a > b {{ fill: red }}</style><image xlink:href="file:///D:/SECRET.png"/><image href="/home/SECRET/a.png"/>
<a xlink:href="https://example.org/home/ada"><text xml:space="preserve">1 &lt; 2 é</text></a>
<image xlink:href="data:image/jpeg;base64,{base64.encodebytes(JPEG).decode().replace(chr(10), "&#10;")}"/></svg>"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.svg", DRAWING.encode()),
        ("a.txt", DRAWING.encode("utf-8-sig")),
        ("wide.svg", DRAWING.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("a.svgz", gzip.compress(DRAWING.encode(), mtime=0)),
    ],
    ids=["plain", "misnamed", "wide", "packed"],
)
def test_a_drawing_loses_what_its_editor_noted(tmp_path, name, data):
    copy = cleaned(tmp_path, name, data)
    text = (gzip.decompress(copy) if name == "a.svgz" else copy).decode()
    inside = base64.b64decode(re.search('base64,([^"]*)', text)[1])
    assert "SECRET" not in text and b"SECRET" not in inside and looks(inside) == looks(JPEG)
    words = "".join(ElementTree.fromstring(text).itertext())
    assert all(each in words for each in ("Ada", "a > b { fill: red }", "1 < 2 é", "~\\plan.vsd"))
    assert 'xlink:href="https://example.org/home/ada"><text xml:space="preserve">' in text


@settings(derandomize=True, max_examples=400)
@given(st.sampled_from(sorted(PHOTOS)), st.integers(0, 1500), st.binary(max_size=6), st.booleans())
def test_a_damaged_picture_is_cleaned_or_refused(tmp_path_factory, name, place, noise, is_cut):
    data = PHOTOS[name][:place] + noise + (b"" if is_cut else PHOTOS[name][place + len(noise) :])
    try:
        assert len(cleaned(tmp_path_factory.getbasetemp(), "damaged", data)) <= len(data)
    except CannotClean as error:
        assert "; " in str(error)
