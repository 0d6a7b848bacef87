"""scholarfolio check names every mistake, at its line, with a remedy."""

import subprocess
import sys

import pytest
from samples import ADA, BIB, LAB
from support import CONF, build, not_on_windows, only_on_linux, run_cli, write_files

#: Each file, with the line and words of the one problem that it must give.
MISTAKES = {
    "unclosed": ("# T\n\n:::{talk} A\n\n:::{talk} B\n:::\n", 3, "is not closed"),
    "unclosed-last": ("# T\n\n:::{talk} A\n:when: 2020\n\n## Next\n", 3, "is not closed"),
    "slid": ("# T\n:::{talk} A\n\n:when: 2020\n:::", 4, '"when" slid into the text'),
    "no-colon": ("# T\n:::{talk} A\n:at: B\nwhen: 2020\n:::", 4, '"when" slid into the text'),
    "same-line": ("# T\n:::{talk} A :when: 2020\n:::", 2, "on the opening line"),
    "repeated": ("# T\n:::{talk} A\n:at: B\n:at: C\n:::", 4, '":at:" is given twice'),
    "option": ("# T\n:::{talk} A\n:slids: x\n:::", 3, 'did you mean "slides"?'),
    "unlike": ("# T\n:::{publications}\n:typo3d: a\n:::", 3, "the options are"),
    "other-word": ("# T\n:::{talk} A\n:date: 2020\n:::", 3, 'did you mean "when"?'),
    "people/roll": ("---\nname: Ro Ll\nroll: Professor\n---\n", 3, 'did you mean "role"?'),
    "code": ("---\norder: 1\n---\n# T\n\n```python\nx = 1\n\n## Next\n", 6, "is not closed"),
    "code-twice": ("# T\n~~~python\nx\nText.\n~~~python\ny\n~~~\n", 2, "with a ~~~ line"),
    "code-inside": ("# T\n:::{talk} A\n:at: B\n\n```\nx\n\nText.\n:::", 5, "is not closed"),
    "wrapped": ("# T\n:::{talk} A\n:at: B,\n     C\n:::", 4, "cannot wrap"),
    "no-braces": ("# T\n\n:::news Title\ntext\n:::", 3, "not read as a directive"),
    "no-space": ("# T\n\n:::{award}Title\ntext\n:::", 3, "not read as a directive"),
    "in-tabs": (
        "# T\n:::::{tab-set}\n::::{tab-item} A\n:::{talk} B\n:when: z\n:::\n::::\n:::::",
        5,
        '"z"',
    ),
    "to-draft": ("# T\n:::{talk} A\n:url: people/text.md\n:::", 3, "makes no page"),
    "html-image": ('# T\n\n<p align="center"><img src="gone.png"></p>', 3, '"gone.png" is missing'),
    "over-file": ("---\nredirect_from: /publications.json\n---\n# T", 2, "a file is published"),
    "people/phd/zed/index": ("---\nname: Zed Zee\n---\n", 2, "no profile is read here"),
    "people/alias/talks": ("# T", 1, "nobody's"),
    "people/top": ("---\nname: To Pp\ngithub: top\n---\n", 3, 'under "links:"'),
    "ambiguous": ("# T\n:::{talk} A\n:when: 03/04/2025\n:::", 3, "day/month or month/day"),
    "backwards": ("# T\n:::{talk} A\n:when: 2024 - 2021\n:::", 3, "runs backwards"),
    "nested-line": (
        "# T\n::::{position} A\n:at: B\n\n:::{course} C\n:when: x\n:::\n::::",
        6,
        '"x"',
    ),
    "nested-tight": ("# T\n::::{position} A\n:::{course} C\n:when: y\n:::\n::::", 4, '"y"'),
    "deep": (
        "# T\n:::::{entry} A\n\n::::{entry} B\n\n:::{entry} C\n:::\n::::\n:::::",
        6,
        "one level",
    ),
    "loop": ("# T\n::::{talk} A\n\n:::{entries} talk\n:::\n::::", 4, "cannot stand inside"),
    "person": ("# T\n\nBy {person}`li-wne`.", 3, 'did you mean "li-wen"?'),
    "note": (
        "# T\n:::{talk} A\n:at: B\n:note: {person}`nobody`\n:::",
        4,
        'unknown person "nobody"',
    ),
    "body": ("# T\n:::{talk} A\n:at: B\n\n{paper}`shard`\n:::", 5, 'did you mean "shared"?'),
    "cite": ("# T\n\n{cite:t}`shred`", 3, 'did you mean "shared"?'),
    "project": ("# T\n:::{talk} A\n:projects: gone\n:::", 3, 'unknown project "gone"'),
    "file": ("# T\n:::{talk} A\n:slides: deck.pdf\n:::", 3, '"deck.pdf" is missing'),
    "image": ("# T\n\n![x](gone.png)", 3, '"gone.png" is missing'),
    "inline-image": ("# T\n\n{person}`li-wen` [a](link.md) ![](gone.png)", 3, "is missing"),
    "link": ("# T\n\n[x](gone.pdf)", 3, '"gone.pdf" is missing'),
    "directive": ("# T\n\n:::{tlak} A\n:::", 3, 'did you mean "talk"?'),
    "role": ("# T\n\n{persn}`li-wen`", 3, 'did you mean "person"?'),
    "limit": ("# T\n:::{publications}\n:limit: few\n:::", 3, "a whole number"),
    "grouping": ("# T\n:::{publications}\n:group-by: years\n:::", 3, 'did you mean "year"?'),
    "type": ("# T\n:::{publications}\n:type: journals\n:::", 2, 'did you mean "journal"?'),
    "kind": ("# T\n:::{entries} talks\n:::", 2, 'did you mean "talk"?'),
    "formula": ("# T\n\n$\\nonesuch{x}$", 3, "shown as typed"),
    "yaml": ("---\norder: 1\nsummary: One: two\n---\n# T", 3, "not valid YAML"),
    "hash": ("---\nsummary: Ranked #1\n---\n# T", 2, 'drops "#1"'),
    "key": ("---\nsumary: x\nmine: 2024-13-45\n---\n# T", 2, 'did you mean "summary"?'),
    "twice": ("---\ntags: a\ntags: b\n---\n# T", 3, "given twice"),
    "open": ("---\nsummary: x\n\n# T", 1, "never closed"),
    "flag": ("---\ndraft: maybe\n---\n# T", 2, "true or false"),
    "latin": ("# T\n\nCaf\xe9".encode("latin-1"), 3, "not UTF-8"),
    "search": ("# T", 1, "makes its own"),
    "redirect": ("---\nredirect_from: /people/li-wen/\n---\n# T", 2, "another page is there"),
    "people/no-name/index": ("# T", 1, "has no name"),
    "people/text": ("---\nname: Te Xt\n---\nA biography.", 4, "is not shown"),
    "people/photo/index": ("---\nname: Pho To\nphoto: bad.jpg\n---\n", 2, "damaged"),
    "people/orcid": ("---\nname: Or Cid\nlinks:\n  orcid: 1234\n---\n", 4, "not an ORCID iD"),
    "people/alias": ("---\nname: Al Ias\naliases: [Ias, A.]\n---\n", 3, "only initials"),
    "people/service": (
        "---\nname: Se Rv\nlinks:\n  githbu: se\n---\n",
        4,
        'did you mean "github"?',
    ),
}


def site_with(root, files):
    write_files(root, {"conf.py": CONF, **files})
    return root


@pytest.fixture(scope="module")
def mistaken(tmp_path_factory):
    pages = {f"{name}.md": text for name, (text, _, _) in MISTAKES.items()}
    files = {**LAB, **pages, "people/photo/bad.jpg": "not an image"}
    root = site_with(tmp_path_factory.mktemp("site"), files)
    return root, run_cli("check", cwd=root / "people")


@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_gives_one_line(mistaken, name):
    _, line, words = MISTAKES[name]
    [found] = [each for each in mistaken[1].stdout.splitlines() if each.startswith(f"{name}.md:")]
    assert found.startswith(f"{name}.md:{line}: ") and words in found


def test_a_second_run_says_the_same_and_nothing_is_written(mistaken):
    root, first = mistaken
    before = sorted(root.rglob("*"))
    second = run_cli("check", cwd=root, apart=True)
    assert (first.returncode, first.stderr) == (1, "")
    assert first.stdout.endswith(f"{len(MISTAKES)} problems.\n")
    assert second.stdout == first.stdout
    assert sorted(root.rglob("*")) == before


def test_a_build_goes_on_and_reports_again(mistaken, tmp_path):
    first, second = (build(mistaken[0], out=tmp_path) for _ in range(2))
    assert len(first.problems) >= len(MISTAKES)
    assert sorted(second.problems) == sorted(first.problems)
    assert first.texts("unclosed.html", ".sf-entry-title") == ["A", "B"]
    assert "03/04/2025" in first.text("ambiguous.html")
    assert "Tides Together" in first.text("people/li-wen/index.html")


def test_hints_do_not_fail(tmp_path):
    stray = "@misc{s1, author={Adaeze Okafor}, title={One}}\n@misc{s2, author={Adaeze Okafor}, title={Two}}"
    result = run_cli("check", cwd=site_with(tmp_path, {**LAB, "refs.bib": BIB + stray}))
    assert result.returncode == 0
    assert "Adaeze Okafor is on 2 papers: add it to Ada Okafor's aliases?" in result.stdout
    assert '"s1" (refs.bib:10) belongs to nobody' in result.stdout
    assert "Li Wen 2 0 1" in " ".join(result.stdout.split())


def test_annotations_stay_text(tmp_path):
    files = {"index.md": ADA, "a,b.md": "# T\n\n{paper}`100%0A::warning::x`"}
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)}
    result = run_cli("check", cwd=site_with(tmp_path / "site", files), env=env)
    [annotation] = [line for line in result.stdout.splitlines() if line.startswith("::")]
    assert annotation.startswith(
        '::error file=site/a%2Cb.md,line=3::unknown paper "100%250A::warning'
    )


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"conf.py": f'{CONF}project = "Lab\n', "index.md": ADA}, "conf.py:2: unterminated string"),
        ({"conf.py": f"{CONF}project = Lab\n", "index.md": ADA}, "conf.py:2: name 'Lab'"),
        (
            {"conf.py": f"{CONF}scholarfolio_accent = 'blu'\n", "index.md": ADA},
            "conf.py:2: scholarfolio_accent",
        ),
        (
            {"conf.py": f"{CONF}scholarfolio_acent = 'red'\n", "index.md": ADA},
            'mean "scholarfolio_accent"',
        ),
        (
            {"conf.py": f"{CONF}\nhtml_static_path = ['gone']\n", "index.md": "# T"},
            "conf.py:3: html_",
        ),
        ({}, "index.md:1: the site has no home page"),
        ({"index.md": "Caf\xe9".encode("utf-16")}, "index.md:1: the file is not UTF-8"),
    ],
)
def test_trouble_with_the_whole_site_is_a_sentence(tmp_path, files, message):
    result = run_cli("check", cwd=site_with(tmp_path, files))
    assert result.returncode == 1
    assert message in result.stdout + result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("args", "place"), [(["check"], "scholarfolio-"), (["init", "new", "--name", "A B"], "new/")]
)
@not_on_windows("limit on the size of files")
def test_a_write_that_fails_says_where(tmp_path, args, place):
    """A limit on the size of files fails a write as a full disk does, with no file's name."""
    import resource

    result = subprocess.run(
        [sys.executable, "-B", "-m", "scholarfolio", *args],
        cwd=site_with(tmp_path, {"index.md": ADA}),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        capture_output=True,
        text=True,
        check=False,
    )
    [line] = result.stderr.splitlines()
    assert result.returncode == 1 and place in line and line.endswith(": File too large")


def test_outside_a_site(tmp_path):
    result = run_cli("check", cwd=tmp_path)
    assert result.returncode == 1 and "not inside a scholarfolio site" in result.stderr


@only_on_linux("a limit on memory that holds")
def test_past_a_limit_comes_a_refusal_under_caps(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    levels = "".join(f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    files = {
        "index.md": ADA,
        "aliases.md": f"---\nl0: &l0 [ha]\n{levels}---\n# T",
        "cycle.md": "---\ntags: &a [*a]\n---\n# T",
        "depth.md": f"---\ntags: {'[' * 5000}{']' * 5000}\n---\n# T",
        "long.md": f"---\nsummary: {'word ' * 30_000}\n---\n# T",
        "huge.md": "word " * 500_000,
    }
    command = [sys.executable, "-m", "scholarfolio", "check"]
    result = subprocess.run(
        command,
        cwd=site_with(tmp_path, files),
        preexec_fn=cap,
        capture_output=True,
        text=True,
        check=False,
    )
    refused = [
        line.split(":")[0] for line in result.stdout.splitlines() if "over the limit" in line
    ]
    assert refused == sorted(files.keys() - {"index.md"})
