import io
import threading

import pytest
from filled_forms import ASSET, ATTACHED, apply, phone_photo
from loopback import Loopback, Reply
from PIL import Image

ADDRESS = f"https://github.com{ASSET}"


def photo_of(site):
    [file] = (each for each in (site.root / "people/li-wen").iterdir() if each.suffix != ".md")
    return file


@pytest.mark.parametrize(
    "answers",
    [
        {"photo": ATTACHED},
        {"photo": f"![IMG 1]({ADDRESS})"},
        {"photo": f"[IMG_1.jpeg]({ADDRESS})"},
        {"photo": ADDRESS},
        {"bio": f"I study tables.\n\n{ATTACHED}"},
    ],
)
def test_a_photo_is_upright_and_has_nothing_but_its_pixels(site, answers):
    assert apply(site, "person", name="Li Wen", **answers).status == 0
    assert b"Secret" not in photo_of(site).read_bytes()
    image = Image.open(photo_of(site))
    assert (image.size, dict(image.getexif())) == ((600, 900), {})
    assert image.getpixel((300, 100))[0] > 200
    assert "github.com" not in (site.root / "people/li-wen/index.md").read_text()


def test_a_large_photo_is_made_smaller_and_a_clear_picture_stays_clear(site, server):
    server.on(ASSET, phone_photo((4000, 3000)))
    apply(site, "person", name="Li Wen", photo=ATTACHED)
    assert Image.open(photo_of(site)).size == (1800, 2400)
    Image.new("RGBA", (9, 9)).save(clear := io.BytesIO(), "WEBP")
    server.on(ASSET, clear.getvalue())
    apply(site, "entry", title="Logo", picture=ATTACHED)
    assert [Image.open(each).mode for each in site.root.glob("images/*.png")] == ["RGBA"]


def test_a_private_repositorys_photo_is_fetched_by_its_signed_address(site, server):
    signed = f"/1/2-{ASSET.rpartition('/')[2]}.jpg"
    server.on(ASSET, Reply(status=404))
    server.on(signed, lambda request: phone_photo() if request.query == {"jwt": "a.b-c"} else b"")
    html = f'<img src="https://private-user-images.githubusercontent.com{signed}?jwt=a.b-c">'
    assert apply(site, "person", {"body_html": html}, name="Li Wen", photo=ATTACHED).status == 0
    assert "Authorization" not in server.requests[0].headers


@pytest.fixture
def elsewhere():
    with Loopback() as other:
        threading.Thread(target=other.serve_forever, args=(0.005,), daemon=True).start()
        other.on("/photo.jpg", phone_photo())
        yield other
        other.shutdown()


@pytest.mark.parametrize(
    "address",
    [
        "{other}/photo.jpg",
        "https://github.com@{host}/photo.jpg",
        f"https://github.com.example.org{ASSET}",
        f"http://github.com{ASSET}",
        f"{ADDRESS}/../../../ada/site/raw/main/photo.jpg",
        "https://github.com/user-attachments/files/1/..",
        "https://evil-user-images.githubusercontent.com/1/photo.jpg",
        "https://raw.githubusercontent.com/ada/site/main/photo.jpg",
        "../../photo.jpg",
    ],
)
def test_no_other_address_is_asked(site, server, elsewhere, address):
    address = address.format(other=elsewhere.url, host=elsewhere.url.removeprefix("http://"))
    result = apply(site, "person", name="Li Wen", photo=f"![photo]({address})")
    assert (result.status, "drag a JPEG or PNG file" in result.out) == (1, True)
    assert not (server.requests or elsewhere.requests)


def test_a_redirect_is_followed_only_within_github(site, server, elsewhere):
    server.on(ASSET, Reply(status=302, headers={"Location": f"{elsewhere.url}/photo.jpg"}))
    assert "a host that is not its own" in apply(site, "person", name="Li Wen", photo=ATTACHED).out
    assert not elsewhere.requests
    server.on(ASSET, Reply(status=302, headers={"Location": "/store"}))
    server.on("/store", phone_photo())
    assert apply(site, "person", name="Li Wen", photo=ATTACHED).status == 0


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(status=404), "GitHub refused the request (HTTP 404)"),
        (lambda _: phone_photo() + bytes(11 * 2**20), "GitHub sent more than 10 MB"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>', "save it as JPEG or PNG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "save it as JPEG or PNG"),
        (lambda _: phone_photo()[:3000], "is damaged"),
        (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x08", "megapixels"),
    ],
)
def test_a_file_that_is_no_usable_picture_changes_nothing(site, server, reply, said):
    server.on(ASSET, reply)
    before, result = site.snapshot(), apply(site, "person", name="Jo Moss", photo=ATTACHED)
    assert said in result.out.partition("Photo: ")[2]
    assert site.snapshot() == before


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("![Uploading IMG_1.jpg…]()", "was not uploaded"),
        ('<!-- Failed to upload "IMG_1.HEIC" -->', "was not uploaded"),
        (f"{ATTACHED}\n{ATTACHED.replace('0a1b', 'ffff')}", "2 pictures; keep one"),
    ],
)
def test_slips_of_the_upload_are_explained(site, typed, said):
    assert said in apply(site, "entry", title="Hello", picture=typed).out
