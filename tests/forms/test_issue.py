"""Which issues are acted on, and how their answers are told apart."""

import pytest
from filled_forms import apply, body_of
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.forms.answers import read_answers
from scholarfolio.forms.applying import FORMS
from scholarfolio.starter.tool_files import form_file


def outcome(site):
    return (site.root.parent / "result/outcome.txt").read_text()


@pytest.mark.parametrize(
    ("issue", "wanted"),
    [
        ({"author_association": "OWNER"}, "changed"),
        ({"author_association": "MEMBER"}, "changed"),
        ({"author_association": "CONTRIBUTOR"}, "waiting"),
        ({"author_association": "NONE", "labels": [{"name": "not accepted"}]}, "waiting"),
        ({"author_association": "NONE", "labels": [{"name": "Accepted"}]}, "changed"),
        ({"state": "closed"}, "closed"),
    ],
)
def test_a_stranger_waits_for_the_label(site, server, issue, wanted):
    before = site.snapshot()
    assert apply(site, "leaving", issue, name="Li Wen").status == 0
    assert outcome(site) == wanted
    assert (site.snapshot() != before) == (wanted == "changed")


def test_nothing_is_fetched_for_a_stranger_who_waits(site, server):
    apply(site, "paper", {"author_association": "NONE"}, paper="10.5555/late")
    assert not server.requests


@pytest.mark.parametrize(
    "body", ["The menu is broken.", "### Steps\n\n1. Open\n\n### When\n\nNow\n\n### Picture"]
)
def test_an_ordinary_issue_is_left_alone(site, body):
    assert apply(site, body).status == 0
    assert outcome(site) == "no-form"


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"issue": 3}', b"\xff\xfe{", b"[" * 100_000])
def test_a_file_that_is_no_event_is_refused(site, content):
    site.write({"event.json": content})
    result = site.run("apply", "event.json")
    assert (result.status, "is not the event of a GitHub issue" in result.err) == (1, True)


def test_a_form_may_be_reworded_and_given_more_fields(site):
    reworded = form_file("leaving").replace(b"Who is leaving", "Wer geht? (Müller)".encode())
    reworded += b"  - type: input\n    id: key\n    attributes:\n      label: Key returned\n"
    site.write({".github/ISSUE_TEMPLATE/leaving.yml": reworded})
    body = body_of("leaving", name="Li Wen", now="Kiel") + "\n\n### Key returned\n\nNot yet"
    said = apply(site, body.replace("Who is leaving", "Wer geht? (Müller)")).out
    assert '"Key returned" is not put on the site' in said
    assert "\nnow: Kiel\n" in (site.root / "people/li-wen/index.md").read_text()
    # An issue from before the rewording is still read.
    assert apply(site, "leaving", name="Ada Okafor").status == 0


def test_a_deleted_heading_does_not_join_two_answers(site):
    body = body_of("entry", title="Hello", when="2026").replace("### When\n\n", "")
    result = apply(site, body)
    assert 'Headline or title: this takes one line; put the heading "### When" back' in result.out


def test_what_an_edit_leaves_behind_is_not_published(site):
    answers = {"role": "_No response_\nPostdoc <!-- or not? -->", "bio": "Hi.<!--\n\nSecret -->"}
    apply(site, "person", name="Li Wen", **answers)
    page = (site.root / "people/li-wen/index.md").read_text()
    assert page == "---\nname: Li Wen\nrole: Postdoc\n---\n\nHi.\n"
    said = apply(site, "leaving", name="Li Wen", now="Kiel\n\nEDIT: fixed the date").out
    assert "Where they go: this takes one line; delete the others" in said


LABELS = ["Full name", "Photo", "ORCID iD", "Biography", "When", "Kind of entry", "Papers to add"]
LINES = st.sampled_from([*(f"### {each}" for each in LABELS), "", "```", "Words", "### Other"])


@given(st.lists(LINES, max_size=8), st.sampled_from(["\n", "\r\n"]))
def test_headings_inside_prose_stay_prose(tmp_path_factory, lines, newline):
    prose, root = "\n".join(["First", *lines, "Last"]), tmp_path_factory.getbasetemp()
    for form, given_ in (
        ("person", {"name": "Jo", "bio": prose, "orcid": "iD"}),
        ("entry", {"title": "Hi", "when": "2020", "papers": "a\nb", "text": prose}),
    ):
        answers = read_answers(root, body_of(form, **given_).replace("\n", newline), list(FORMS))
        assert (answers.form, answers.texts) == (form, given_)
