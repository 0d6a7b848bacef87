"""From a GitHub event, through the workflows' own scripts, to the built page."""

import shutil
import threading

import pytest
from filled_forms import ATTACHED, body_of
from loopback import TITLE, csl
from stand_in_github import GitHub, git
from support import build, only_on_linux, write_files

from scholarfolio.starter.site import own_files

pytestmark = only_on_linux("the GNU tools of the workflow's runner")
NEWS = "# News\r\n\r\n:::{news} Old news\r\n:when: 2020\r\n:::\r\n"


@pytest.fixture
def github(tmp_path):
    if not shutil.which("gh"):
        pytest.skip("install GitHub's gh")
    root = tmp_path / "repository"
    write_files(root, own_files("Tide Lab", lab=True, bib=None, language=""))
    write_files(root, {"index.md": "# Tide Lab\n", "news.md": NEWS.encode()})
    write_files(root, {"people/li-wen/index.md": "---\nname: Li Wen\n---\n"})
    git(root, "init", "--initial-branch", "trunk")
    commit(root, {})
    with GitHub(root, tmp_path) as github:
        threading.Thread(target=github.serve_forever, args=(0.005,), daemon=True).start()
        yield github
        github.shutdown()


def commit(root, files):
    write_files(root, files)
    git(root, "add", "--all")
    git(root, "commit", "--message", "Edit")


def test_each_form_reaches_the_built_site(github, server):
    github.apart = True
    forms = {
        1: body_of(
            "person", name="Ada Okafor", role="Postdoc", bio="I like tides.", photo=ATTACHED
        ),
        2: body_of("paper", paper=server.doi(csl())),
        3: body_of("entry", kind="News", title="Ada joins", people="Ada Okafor", picture=ATTACHED),
        4: body_of("leaving", name="Li Wen", until="2025", now="Kiel"),
    }
    for number, body in forms.items():
        assert f"merges #{100 + number}." in github.send(number, body)
        pull = github.pulls[100 + number]
        assert (pull["base"], pull["head"]) == ("trunk", f"form-{number}")
        assert "check found no problem" in pull["body"] and "    No problems." in pull["body"]
        github.merge(100 + number)
    assert github.pulls[101]["title"] == "Add a member: Ada Okafor"
    assert "user-attachments" not in github.log  # a private picture's address holds a key
    built = build(github.repository)
    assert not built.problems
    ada = built.page("people/ada-okafor/index.html").article
    assert "I like tides." in ada.text and TITLE in ada.text and ada.select("img")
    assert "Ada joins" in built.text("news.html") and built.page("news.html").select(
        ".sf-entry img"
    )
    assert "Kiel" in built.text("people/index.html").partition("Alumni")[2]
    assert b"\n" not in (github.repository / "news.md").read_bytes().replace(b"\r\n", b"")


def test_a_mistake_is_answered_and_an_edit_updates_the_same_pull_request(github):
    said = github.send(1, body_of("entry", title="Hello", when="soonish"))
    assert 'When: "soonish"' in said and "choose **Edit**" in said
    assert (github.pulls, github.results["apply"]) == ({}, "success")
    github.send(1, body_of("entry", title="Hello", when="2026"))
    assert "#101 keeps the earlier answers" in github.send(1, body_of("entry", when="2026"))
    assert "lacks the headings" in github.send(1, "Never mind")
    github.send(1, body_of("entry", title="Goodbye", when="2026"))
    assert [pull["title"] for pull in github.pulls.values()] == ["News: Goodbye"]
    page = git(github.repository, "show", "form-1:news.md")
    assert "Goodbye" in page and "Hello" not in page


def test_two_requests_for_one_file_are_both_merged(github, server):
    doi = server.doi(csl())
    github.send(1, body_of("entry", title="First", papers=doi))
    github.send(2, body_of("entry", title="Second", papers=server.doi(csl("10.5555/b", "Other"))))
    github.send(3, body_of("paper", paper=doi))
    with pytest.raises(Exception, match="non-zero"):  # as they stand, the two conflict
        git(github.repository, "merge-tree", "--write-tree", "form-1", "form-2")
    github.merge(101)
    assert len(github.comments[2]) == 1
    assert github.pulls[103]["state"] == "closed"
    assert "This changes nothing" in github.comments[3][-1]
    github.merge(102)
    text = build(github.repository).text("news.html")
    assert all(words in text for words in ("First", "Second", "Old news", TITLE, "Other"))
    # Each permission of each job is one that the job has used. git's own use is not seen here.
    granted = {(job, *each) for job, own in github.tokens.items() for each in own.items()}
    assert granted - github.used == {("apply", "contents", "read"), ("answer", "contents", "write")}


def test_a_strangers_hostile_form_waits_and_then_stays_text(github, tmp_path):
    mark = tmp_path / "ran"
    hostile = f'$(touch {mark}) `touch {mark}` "; touch {mark} # ${{{{ github.token }}}} Closes #9'
    body = body_of(
        "entry", title=hostile, where=hostile, text=f"::error::x\n\n:::{{raw}} html\n{hostile}"
    )
    assert '"accepted"' in github.send(1, body, author_association="NONE")
    github.send(1, body, labels=[{"name": "question"}])
    assert (github.labels, github.pulls, len(github.comments[1])) == ({"accepted"}, {}, 1)
    github.send(1, body, labels=[{"name": "accepted"}])
    github.merge(101)
    assert not mark.exists()
    assert "#9" not in git(github.repository, "log", "--format=%B")
    assert not [line for line in github.log.splitlines() if line.lstrip().startswith("::")]
    assert git(github.repository, "diff", "--name-only", "HEAD~", "HEAD") == "news.md\n"
    text = build(github.repository, smartquotes=False).text("news.html")
    assert text.count(hostile) == 3 and ":::{raw} html" in text


def test_a_private_member_is_known_by_permission_and_problems_are_shown(github):
    commit(github.repository, {"broken.md": "# Broken\n\n{person}`nobody`\n"})
    github.permissions["li-wen"] = "write"
    said = github.send(1, body_of("leaving", name="Li Wen"), author_association="NONE")
    assert "**The site's check found problems.**" in said
    assert '\n    broken.md:3: unknown person "nobody"' in github.pulls[101]["body"]
    # A correction by hand is never overwritten.
    git(github.repository, "switch", "form-1")
    commit(github.repository, {"broken.md": "# Mended\n"})
    git(github.repository, "switch", "trunk")
    assert "corrected #101 by hand" in github.send(1, body_of("leaving", name="Li Wen", now="Kiel"))
    assert git(github.repository, "show", "form-1:broken.md") == "# Mended\n"


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_merge_into_the_request_counts_as_a_correction_only_if_it_is_one(github, is_corrected):
    github.send(1, body_of("leaving", name="Li Wen"))
    commit(root := github.repository, {"other.md": "# Other\n"})
    git(root, "switch", "form-1")
    git(root, "merge", "--no-commit", "trunk")
    commit(root, {"other.md": "# Corrected\n"} if is_corrected else {})
    git(root, "switch", "trunk")
    said = github.send(1, body_of("leaving", name="Li Wen", now="Kiel"))
    assert ("by hand" in said) == is_corrected
    assert ("Kiel" in git(root, "show", "form-1:people/li-wen/index.md")) != is_corrected


def test_the_author_is_told_when_github_or_the_run_fails(github):
    github.allows_pulls = False
    said = github.send(1, body_of("leaving", name="Li Wen"))
    assert "/compare/form-1" in said and "Allow GitHub Actions to create" in said
    git(github.repository, "config", "receive.denyNonFastForwards", "true")
    assert "/actions/runs/77" in github.send(1, body_of("leaving", name="Li Wen", now="Kiel"))
    (github.repository / "conf.py").unlink()
    commit(github.repository, {})
    assert "/actions/runs/77" in github.send(2, body_of("leaving", name="Li Wen"))


@pytest.mark.parametrize(("body", "result"), [("It is slow.", "skipped"), ("### Bug", "success")])
def test_an_ordinary_issue_gets_no_answer(github, body, result):
    assert github.send(1, body) == ""
    assert github.results == {"apply": result, "answer": result, "renew": "skipped"}


def test_the_daily_workflow_starts_whichever_host_the_site_has(github):
    assert github.run("daily.yml", "schedule") == {"publish": "success"}
    assert (github.dispatched, github.webhooks) == ([("pages.yml", {"ref": "trunk"})], [])
    (github.repository / ".github/workflows/pages.yml").unlink()
    github.secrets["READTHEDOCS_WEBHOOK_URL"] = f"{github.url}/webhook"
    github.secrets["READTHEDOCS_WEBHOOK_TOKEN"] = "a&b"
    assert github.run("daily.yml", "schedule") == {"publish": "success"}
    assert len(github.dispatched) == 1
    assert github.webhooks == [{"token": ["a&b"], "default_branch": ["trunk"]}]
