"""What is commented out is not published, and what is meant for the site is not passed over."""

import time

import pytest

FIRST = "@article{first, title = {Tides in a Teacup}, author = {Okafor, Ada}, year = 2024}\n"
LAST = "\n@article{last, title = {Waves in a Saucer}, year = 2023}\n"
SECRET = "@article{secret,\n  title = {A-->G in */ Narwhals},\n  doi = {10.5555/secret},\n}"
LINE_MARKS = ["%", "#", "## ", "//", ";", ";; ", "-- ", "％", "  # ", "REM ", "@comment ", r"\%"]
BLOCKS = [
    "<!-- … -->", "<!--…-->", "<!— … —>", "<!--\n<!-- old -->\n…\n-->", "/* … */", "/**\n…\n**/",
    "\\iffalse\n…\n\\fi", "\\iffalse \\iftrue x \\fi … \\fi", "\\if0 … \\fi", "{# … #}",
    "\\begin{comment}\n…\n\\end{comment}", "{% comment %}\n…\n{% endcomment %}", "#if 0\n…\n#endif",
    "%{\n…\n%}", '"""\n…\n"""', "@comment{…}", "@Comment(…)", "@ignore{…}", "\\comment{…}",
]  # fmt: skip


def keys(library):
    return [paper.key for paper in library.papers]


def is_clean(library):
    return (keys(library), library.problems) == (["first", "last"], ())


@pytest.mark.parametrize("mark", LINE_MARKS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mark_hides_an_entry_from_its_first_line_or_from_each(read, mark, newline):
    for hidden in (
        SECRET,
        SECRET.replace("\n", f"\n{mark}"),
        SECRET.replace("\n", " "),
        SECRET[1:],
    ):
        if hidden[0] == "@" or (not mark[0].isalpha() and mark[0] != "@"):
            assert is_clean(read(f"{FIRST}{mark}{hidden}{LAST}".replace("\n", newline))), hidden


@pytest.mark.parametrize("block", BLOCKS)
def test_a_block_hides_its_entries(read, block):
    hidden = block.replace("…", f"{SECRET}\n{SECRET}")
    assert is_clean(read(f"{FIRST}{hidden}{LAST}"))
    assert is_clean(read(f"{hidden}\n{FIRST}{LAST}"))
    assert read(hidden).problems == ()


@pytest.mark.parametrize("block", ["<!--\n…\n-->", "/* … */", "\\iffalse\n…\n\\fi"])
@pytest.mark.parametrize("broken", [FIRST.replace("2024}", "2024,"), FIRST.replace("2024}", "{2")])
def test_a_broken_entry_does_not_undo_the_comment_after_it(read, block, broken):
    assert keys(read(broken + block.replace("…", SECRET) + LAST)) == ["first", "last"]


@pytest.mark.parametrize("opener", ["<!--", "/*", "\\iffalse", "\\begin{comment}"])
def test_a_comment_that_is_never_closed_hides_the_rest_and_says_so(read, opener):
    library = read(f"{FIRST}{opener}\n{SECRET}")
    assert keys(library) == ["first"]
    assert [str(p)[:40] for p in library.problems] == ["refs.bib:2: this comment is never closed"]


def test_an_unclosed_comment_command_hides_the_entry_in_it(read):
    library = read(f"{FIRST}@comment{{\n{SECRET}{LAST}")
    assert (keys(library), len(library.problems)) == (["first", "last"], 1)


def test_an_entry_marked_as_hidden_is_left_out_with_a_note(read):
    library = read(FIRST + SECRET.replace("doi", "hidden = {true}, doi") + LAST)
    assert (keys(library), [p.kind for p in library.problems]) == (["first", "last"], ["note"])


@pytest.mark.parametrize(
    "text",
    [
        "# Journal papers", "// 2023", "; old", "<!-- Theses -->", "/* Books */", "/***** A *****/",
        "% \\iffalse", "%{{{ Journals", "-----", "---\n---", "## Talks {#talks}", "@comment Books",
        "Files are in papers/*.pdf", "(*) means equal contribution", "% 10.5555/todo",
        "# https://example.org/paper", "Exported from https://example.org/list on 3 May 2024",
        "Journal Articles, Conference Papers and Books, 2020 to 2024", "Waves in a Saucer",
        "Kept by Ada Okafor. Last updated in March 2024. Do not edit.", "A. Journal papers of 2020",
        "Scopus\nEXPORT DATE: 12 May 2020", "Okafor, A. (2023). Waves in a saucer. Tides, 1(2), 3.",
    ],
)  # fmt: skip
def test_an_ordinary_comment_hides_nothing_and_is_silent(read, text):
    assert is_clean(read(f"{FIRST}\n{text}{LAST}"))


@pytest.mark.parametrize(
    "comment",
    [*(f"{mark}…" for mark in LINE_MARKS if "@" not in mark), "<!-- … -->", "/* … */",
     "\\iffalse\n…\n\\fi", "\\begin{comment}…\\end{comment}", "# a remark\n// …", "@comment{…}"],
)  # fmt: skip
@pytest.mark.parametrize("place", [" title", " year", "}"])
def test_a_field_can_be_commented_out(read, comment, place):
    hidden = comment.replace("…", "note = {narwhal},")
    lines = ["@misc{k,", " title = {T},", " year = 2020,", "}"]
    lines.insert(next(n for n, line in enumerate(lines) if line.startswith(place)), hidden)
    library = read("\n".join(lines))
    assert library.problems == ()
    assert library.papers[0].fields == (("title", "T"), ("year", "2020"))


@pytest.mark.parametrize("mark", ["%", "#", "//", ";"])
def test_a_remark_may_follow_the_last_field(paper, mark):
    assert paper(f"note = {{Cover}} {mark} a narwhal").note.plain == "Cover"


def test_else_ends_what_iffalse_hides(read):
    assert is_clean(read(f"{FIRST}\\iffalse {SECRET} \\else {LAST} \\fi"))


def test_comments_inside_a_value(paper):
    found = paper(
        "author = {Ada Okafor and\n % Ilse Narwhal and\n Li Wen},\n"
        "abstract = {Up 50\n% in all. <!-- narwhal -->\n% narwhal\n Done\\iffalse narwhal\\fi.},\n"
        'note = "a"\n # "b"'
    )
    assert [author.family for author in found.authors] == ["Okafor", "Wen"]
    assert (found.abstract.plain, found.note.plain) == ("Up 50 % in all. Done.", "ab")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10.5555/late", 'scholarfolio add "10.5555/late"'),
        ("- https://doi.org/10.5555/late", 'scholarfolio add "10.5555/late"'),
        ("still to add: doi:10.5555/late", 'scholarfolio add "10.5555/late"'),
        ("2401.01234", 'scholarfolio add "arXiv:2401.01234"'),
        ("see arXiv:2401.01234v2 too", 'scholarfolio add "arXiv:2401.01234"'),
        ("PMID: 12345678", 'scholarfolio add "pmid:12345678"'),
        ("https://example.org/paper?id=7", "scholarfolio add"),
        ("[Foam](https://example.org/foam)", "scholarfolio add"),
        ("Okafor, A., & Wen, L. (2025). Foam on a\nplate. Tides. https://doi.org/10.5555/x", "add"),
        ('[3] A. Okafor and L. Wen, "Foam," in Proc. Tides, 2025.', "scholarfolio add"),
        ("Okafor A, Wen L. Foam. Tides. 2025;12(3):45-67.", "scholarfolio add"),
        ("Ada Okafor and Li Wen. 2025. Foam on a plate. Tides.", "scholarfolio add"),
        ("Okafor, Ada. Foam on a Plate. Lagos: Example Press, 2025.", "scholarfolio add"),
        ("Okafor, Ada B. 2025. Foam on a plate. Tides 12, 297–324.", "scholarfolio add"),
        ("TY  - JOUR\nTI  - Foam\nDO  - 10.5555/late\nER  - ", ".ris file"),
        ("PMID- 123\nTI  - Foam", ".nbib file"),
        ("%0 Journal Article\n%T Foam\n%R 10.5555/late", "not BibTeX"),
        ('[{"id": "x",\n "title": "Foam"}]', "not BibTeX"),
        ("\\bibitem{foam}\nA. Okafor, Foam on a plate, Tides (2025).", "\\bibitem"),
        ("article{foam, title = {Foam},\n doi = {10.5555/late}\n}", 'missing "@type{"'),
        ("@article foam, title = {Foam}}", 'missing "@type{"'),
        ("  month = jan,", "outside any entry"),
        ("@artcle{foam, title = {Foam}}", 'did you mean "@article"'),
        ("@misc{foam, title = {Foam}} note = {Late}", "outside any entry"),
    ],
)
def test_what_looks_meant_for_the_site_draws_one_message(read, text, words):
    (problem,) = read(f"{FIRST}% {SECRET}\n\n{text}\n{LAST}").problems
    assert (problem.location.line, problem.kind, words in problem.message) == (7, "bib", True)


def test_each_line_of_a_pasted_list_is_named(read):
    reference = "Okafor, A. (2025). Foam on a plate. Tides.\n"
    problems = read(f"{FIRST}10.5555/a\n10.5555/b\n{reference * 2}").problems
    assert [problem.location.line for problem in problems] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("typed", "meant", "kind"),
    [
        ("autor", "author", "bib"), ("yaer", "year", "bib"), ("authors", "author", "bib"),
        ("volumne", "volume", "bib"), ("page", "pages", "bib"), ("dio", "doi", "bib"),
        ("editors", "editor", "bib"), ("slide", "slides", "bib"), ("titel", "title", "note"),
        ("github", "code", "note"), ("tags", "keywords", "note"), ("demo", "website", "note"),
    ],
)  # fmt: skip
def test_a_field_under_another_name_is_reported(read, typed, meant, kind):
    (problem,) = read(f"@misc{{k, title = {{T}},\n {typed} = {{https://example.org/}}}}").problems
    assert (problem.location.line, problem.kind, f'"{meant}"' in problem.message) == (2, kind, True)


def test_private_and_switched_off_fields_are_silent(paper):
    names = ["annote", "notes", "core", "OPTpages", "xdoi", "_url", "volumes", "editora", "owner"]
    assert not paper(", ".join(f"{name} = {{x}}" for name in names)).note


@pytest.mark.parametrize(
    "piece",
    ["<!-- ", "/* a */ ", "% @a{\n", "%a{b,\n", "@comment(", "Okafor, A. (2020). B c d.\n", "a = {\n",
     "\\bibitem\n", "TY  - \n", "@misc{k, title = {T}, <!-- \n", "[ \n", "# \n"],
)  # fmt: skip
def test_many_marks_are_read_in_linear_time(read, piece):
    start = time.process_time()
    for text in (FIRST + piece * 10_000, f"@misc{{k, title = {{{piece * 10_000}}}}}"):
        read(text)
    assert time.process_time() - start < 8
