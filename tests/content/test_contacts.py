"""A profile's emails, phone, address and pronouns, as people type them."""

import json

import pytest
from support import write_files

from scholarfolio.content.reading.tree import read_people


@pytest.mark.parametrize(
    ("typed", "contacts"),
    [
        ("email: a@x.edu, b@x.org", [("a@x.edu", "mailto:a@x.edu"), ("b@x.org", "mailto:b@x.org")]),
        ("email: a@x.edu (work)", [("a@x.edu (work)", "mailto:a@x.edu")]),
        ("email: ada [@] x.edu", [("ada [@] x.edu", "")]),
        ("email: ada@x [dot] edu", [("ada@x [dot] edu", "")]),
        ("email: first name, at x.edu", [("first name, at x.edu", "")]),
        ("links:\n  email: ada [at] x.edu", [("ada [at] x.edu", "")]),
        ("phone: 01134960000", [("01134960000", "tel:01134960000")]),
        ("phone: +44 (0)113 496 0000", [("+44 (0)113 496 0000", "tel:+441134960000")]),
        ("phone: 555-0100 ext. 12", [("555-0100 ext. 12", "")]),
        ("phone:\n- 555 0100\n- 555 0101", [("555 0100, 555 0101", "")]),
        ("address: |\n  Room 4,\n\n  Leeds, UK", [("Room 4, Leeds, UK", "")]),
        ("address:\n- Room 4\n- Leeds", [("Room 4, Leeds", "")]),
        ("address:\n  street: 1 Quay\n  city: Leeds", [("1 Quay, Leeds", "")]),
    ],
)
def test_a_contact_keeps_its_text_and_has_a_link_only_if_it_is_plain(tmp_path, typed, contacts):
    write_files(tmp_path, {"index.md": f"---\nname: Ada Okafor\n{typed}\n---\n"})
    (ada,), problems = read_people(tmp_path)
    assert [(each.text, each.url) for each in ada.contacts] == contacts
    assert not problems and not ada.links


def test_the_profile_the_resume_and_search_have_them(make_site):
    profile = """
        ---
        name: Ada Okafor
        pronouns: she/her
        email:
          - ada [at] example.edu
          - lab@example.org
        phone: +1 555 0100
        address: <b>Quayside</b>
        ---
        :::{position} Reader
        :::
        """
    built = make_site({"index.md": profile})
    assert built.problems == []
    shown = built.texts("index.html", ".sf-profile")[0]
    assert "she/her" in shown
    assert "ada [at] example.edu lab@example.org +1 555 0100 <b>Quayside</b>" in shown
    links = [each["href"] for each in built.page("index.html").select(".sf-profile li a")]
    assert links == ["cv.pdf", *["mailto:lab@example.org"] * 2, "tel:+15550100"]
    basics = json.loads(built.read("resume.json"))["basics"]
    assert (basics["email"], basics["phone"]) == ("lab@example.org", "+1 555 0100")
    assert basics["location"] == {"address": "<b>Quayside</b>"}
    assert basics["profiles"] == [{"network": "Email", "username": "ada [at] example.edu"}]
    assert any(
        "Quayside" in path.read_text("utf-8") for path in built.out.glob("_search/**/*.json")
    )
