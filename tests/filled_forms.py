"""Issues as GitHub writes them from the forms, and a photo as a phone saves it."""

import io
import json

import yaml
from PIL import Image

from scholarfolio.starter.tool_files import form_file

ASSET = "/user-attachments/assets/0a1b2c3d-1111-2222-3333-444455556666"
ATTACHED = f'<img width="800" alt="IMG_1" src="https://github.com{ASSET}" />'


def body_of(form, **answers):
    fields = [each for each in yaml.safe_load(form_file(form))["body"] if "id" in each]
    answers = {name.rstrip("_"): value for name, value in answers.items()}
    assert answers.keys() <= {each["id"] for each in fields}
    sections = []
    for each in fields:
        answer, render = answers.get(each["id"], ""), each["attributes"].get("render")
        answer = f"```{render}\n{answer}\n```" if render else answer or "_No response_"
        sections.append(f"### {each['attributes']['label']}\n\n{answer}")
    return "\n\n".join(sections)


def issue_of(body, number=1, **facts):
    return {
        "number": number,
        "state": "open",
        "body": body,
        "labels": [],
        "user": {"login": "li-wen"},
        "author_association": "COLLABORATOR",
        "created_at": "2026-11-03T09:00:00Z",
        **facts,
    }


def apply(site, form, issue=None, **answers):
    """Run `apply` on a form, or on any text."""
    body = body_of(form, **answers) if form.isalpha() else form
    event = site.root.parent / "event.json"
    event.write_text(json.dumps({"action": "opened", "issue": issue_of(body, **issue or {})}))
    return site.run("apply", event, "--result", site.root.parent / "result")


def phone_photo(size=(900, 600), kind="JPEG"):
    """Red on the left and blue on the right, to be turned clockwise, with a place and a tail."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[0x112], exif[0x110] = 6, "SecretPhone"
    exif.get_ifd(0x8825)[2] = (52.0, 31.0, 12.0)
    image.save(data := io.BytesIO(), kind, exif=exif, comment="SecretComment")
    return data.getvalue() + b"<script>SecretTail</script>"
