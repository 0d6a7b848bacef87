from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markup_cvs import lines, read_typed, urls, words_with

from scholarfolio.cv_import.readers import read_source
from scholarfolio.model.problems import UserError

BIB = """
@article{tides, author={Okafor, Ada}, title={Tides}, journal={Sea}, year=2021, keywords={main},
  file={/home/ada/tides.pdf}, annote={weak}}
@inproceedings{waves, author={Okafor, Ada}, title={Waves}, booktitle={Foam}, year=2018}
@phdthesis{salt, author={Okafor, Ada}, title={Salt}, school={Brine College}, date={2015-06}}
"""


@pytest.fixture
def read(tmp_path):
    def read(body, preamble="", kind="article", **others):
        text = f"\\documentclass{{{kind}}}{preamble}\\begin{{document}}\n{body}\n\\end{{document}}"
        return read_typed(tmp_path, "cv.tex", text, **others)

    return read


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"Ad\`a \c{C}elik, \v{S}\'{\i}pek \ss{} \L ucja", "Adà Çelik, Šípek ß Łucja"),
        (r"``A''---B--C \& 5\% \$3 \LaTeX{} x~y", "“A”—B–C & 5% $3 LaTeX x y"),
        ("one % not this\n  two%\n  fold", "one twofold"),
        (
            r"a\phantom{no}\label{no}\textcolor[rgb]{0,0,1}{b}\hspace{2pt}c\raisebox{1ex}[0pt]{d}",
            "ab cd",
        ),
        (
            r"\parskip=2pt plus 1fil\hangindent 1 true cm\setlength\itemsep{-.5\baselineskip}words",
            "words",
        ),
        (r"\vskip 2mm\hrule height 1pt width\hsize\kern2pt words", "words"),
        (
            r"\NewEnviron{rows}{\begin{tabular}{ll}\BODY\end{tabular}}\begin{rows}2020 & Prize\end{rows}",
            "2020|Prize",
        ),
        (r"\NewEnviron{hide}{}\begin{hide}secret\end{hide}shown", "shown"),
        (r"\faPhone\ 555 \faIcon{home} x", "555|x"),
        (r"\strange[t]{3cm}{kept} words", "kept words"),
        (r"\strange{2020}{Prize}{Society}", "2020|Prize|Society"),
        (r"\mytodo{ask her} words", "words"),
        (r"a \iffalse b \ifx\c\d e\else f\fi g\else h\fi", "a h"),
        ("a\n\\begin{comment}\n{ b\n\\end{comment}\nc", "a c"),
        (r"\verb|50% {x}| and R&D", "50% {x} and R&D"),
        (
            r"\begin{tikzpicture}\fill (0,0) circle (2pt); \node[left] at (1,2) {Ada};\end{tikzpicture}",
            "Ada",
        ),
        (r"B $\bigstar$ A$\mathbf{^{*}}$ $\cdotp$ B", "B ★ A* · B"),
        (r"\formatdate{3}{09}{2019}", "2019-09-03"),
        (r"Prize \hfill 2020", "Prize|2020"),
        (r"\makebox[2cm][l]{2020}Prize", "2020|Prize"),
        (r"\marginpar{2020}Prize\hspace{2em}Paris", "2020|Prize|Paris"),
    ],
)
def test_only_what_is_printed_is_text(read, typed, shown):
    assert lines(read(typed)) == [shown]


@pytest.mark.parametrize(
    ("preamble", "typed", "shown"),
    [
        (r"\newcommand{\x}[2][d]{#1-#2}", r"\x{a} \x[b]c", "d-a b-c"),
        (r"\def\x#1,#2.{#2#1}\let\y\x\def\x{}", r"\y a,b.", "ba"),
        (
            r"\NewDocumentCommand\x{s o m}{\IfBooleanT{#1}{S}\IfNoValueTF{#2}{N}{#2}#3}",
            r"\x*{a} \x[o]{b}",
            "SNa ob",
        ),
        (r"\newenvironment{x}[1]{(#1:}{)}", r"\begin{x}{a}b\end{x}", "(a:b)"),
        (r"\NewDocumentEnvironment{x}{m +b}{#2}{#1}", r"\begin{x}{a}b\end{x}", "ba"),
        (
            r"\newif\iflong\longtrue\newif\ifhome",
            r"\iflong a\else b\fi\ifhome c\fi\unless\ifhome d\fi",
            "ad",
        ),
        (r"\newtoggle{t}\toggletrue{t}\newbool{b}", r"\iftoggle{t}{a}{b}\ifbool{b}{c}{d}", "ad"),
        (
            r"\def\v{long}\newboolean{b}",
            r"\ifthenelse{\equal{\v}{long}\AND\NOT\boolean{b}}{a}{b}",
            "a",
        ),
        (r"\def\x#1{\ifx&#1&none\else#1\fi}", r"\x{} \x{some}", "none some"),
        (r"\def\x#1{\ifx\relax#1\relax none\else#1\fi}", r"\x{} \x{some}", "none some"),
        (r"\def\x#1{\def\t{#1}\ifx\t\empty none\else#1\fi}", r"\x{} \x{some}", "none some"),
        (r"\def\x#1{\if\relax\detokenize{#1}\relax none\else#1\fi}", r"\x{} \x{some}", "none some"),
        (
            r"\newcounter{n}\setcounter{n}{3}\def\x{\stepcounter{n}J\then}",
            r"\x, \x, \ifnum\value{n}>4 a\fi",
            "J4, J5, a",
        ),
        (r"\newcommand{\x}[1]{}\excludecomment{draft}", r"a\x{no}\begin{draft}no\end{draft}", "a"),
        (r"\def\x{a}", r"{\def\x{b}\x}\x", "ba"),
        (r"\newcommand\me{Ada\xspace}", r"\me and \me.", "Ada and Ada."),
        (r"\makeatletter\def\x{\@ifstar{s}{n}}\makeatother", r"\x* \x", "s n"),
        (r"\usepackage[ngerman]{babel}", 'M"uller', "Müller"),
    ],
)
def test_own_commands_are_expanded(read, preamble, typed, shown):
    assert lines(read(typed, preamble)) == [shown]


def test_emphasis_links_and_formulas_are_styles(read):
    source = read(
        r"{\bf A} \emph{b \emph{c}} D$^*$ 1$^\text{st}$ $x^2+\alpha$ $\cdot$ "
        r"\href{https://example.org/a%20b#c}{e} \url{example.org/~f_g}"
    )
    assert (words_with(source, "bold"), words_with(source, "italic")) == (["A"], ["b"])
    assert words_with(source, "superscript") == ["*", "st"]
    assert words_with(source, "math") == [r"x^2+\alpha"]
    assert urls(source) == ["https://example.org/a%20b#c", "https://example.org/~f_g"]


def test_a_link_that_is_only_an_icon_keeps_its_address(read):
    assert lines(read(r"\href{https://example.org}{\faGithub}")) == ["https://example.org"]


def test_headings_lists_and_lines(read):
    source = read(
        "\\section*{Honours\\\\ and Prizes}\n\\begin{etaremune}\n\\item One\\\\ more\n"
        "\\begin{itemize}\\item Detail\\end{itemize}\n\\item Two\\end{etaremune}\n"
        "\\begin{description}\\item[2020] Prize\\end{description}\nA\\\\\nB\n\nC"
    )
    assert lines(source) == [
        "# Honours and Prizes",
        "2. One\nmore",
        "• Detail",
        "1. Two",
        "2020|Prize",
        "A",
        "B",
        "C",
    ]
    assert source.blocks[2].indent > source.blocks[1].indent == source.blocks[3].indent
    assert [block.is_spaced for block in source.blocks[-2:]] == [False, True]
    assert [block.place.number for block in source.blocks] == [2, 4, 5, 6, 7, 8, 9, 11]


def test_a_heading_that_is_set_by_hand_keeps_its_look(read):
    heading, text = read(r"{\Large\bfseries Prizes}\par\hrule A longer line of text").blocks
    assert (heading.size, heading.is_ruled, text.size, text.is_ruled) == (1.44, True, 1, False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (
            r"\begin{tabular}{@{}lp{3cm}}2020 & A\newline B\\[2pt]\hline & C\end{tabular}",
            ["2020|A\nB", "|C"],
        ),
        (r"\begin{tabularx}{\textwidth}{r@{--}lX}2018 & 20 & A\end{tabularx}", ["2018 – 20|A"]),
        (
            r"\begin{longtable}{ll}Y & T\\\endfirsthead Y & T\\\endhead more\\\endfoot 1 & A\end{longtable}",
            ["Y|T", "1|A"],
        ),
        (r"\begin{tabbing}xxxx\=\kill 2020\>Caf\a'e\\\>B\end{tabbing}", ["2020|Café", "|B"]),
        (
            r"\begin{minipage}[t]{2cm}2020\end{minipage}\begin{minipage}{5cm}A\\B\end{minipage}",
            ["2020|A\nB"],
        ),
        (r"\parbox{2cm}{\section{A}a}\parbox{2cm}{\section{B}b}", ["# A", "a", "# B", "b"]),
        (
            r"\begin{tabular}{ll}2020 & A\begin{itemize}\item B\\C\end{itemize}\\2019 & D\end{tabular}",
            ["2020|A", "• B\nC", "2019|D"],
        ),
    ],
)
def test_tables_and_boxes_give_cells(read, typed, shown):
    assert lines(read(typed)) == shown


@pytest.mark.parametrize(
    "entry",
    [
        r"\begin{tabularx}{\linewidth}{lX}#1&#2\end{tabularx}",
        r"\begin{tabular}{p{3cm}p{12cm}}#1&#2\end{tabular}",
        r"\parbox{.15\textwidth}{#1}\hfill\begin{minipage}{0.8\textwidth}#2\end{minipage}",
    ],
)
def test_boxes_that_fill_a_line_wrap(read, entry):
    source = read(r"\entry{2020}{A} \entry{2019}{B}", f"\\def\\entry#1#2{{{entry}}}")
    assert lines(source) == ["2020|A", "2019|B"]


@pytest.mark.parametrize(
    ("kind", "preamble", "typed", "shown"),
    [
        ("moderncv", r"\name{Ada}{Okafor}\phone[mobile]{555}\address{1 Lane}{Town}{}\social[github]{ada}",
         r"\makecvtitle\cventry{2020}{PhD}{Brine}{Oslo}{}{On salt}",
         ["name=Ada Okafor", "phone=555", "address=1 Lane, Town", "https://github.com/ada", "when=2020|title=PhD|at=Brine|where=Oslo|text=On salt"]),
        ("awesome-cv", "", r"\cvsection{Jobs}\cventry{Fellow}{Brine}{Oslo}{2020}{\begin{cvitems}\item{Led}\end{cvitems}}",
         ["# Jobs", "title=Fellow|at=Brine|where=Oslo|when=2020", "• Led"]),
        ("altacv", "", r"\cvevent{Fellow}{Brine}{2020}{}\divider", ["title=Fellow|at=Brine|when=2020"]),
        ("res", "", r"\employer{Brine}\title{Fellow}\dates{2020}\begin{position}Led\end{position}", ["title=Fellow|at=Brine|when=2020", "Led"]),
        ("resume", "", r"\begin{rSection}{Jobs}\begin{rSubsection}{Brine}{2020}{Fellow}{}\item Led\end{rSubsection}\end{rSection}", ["# Jobs", "Brine|2020", "Fellow", "• Led"]),
        ("europasscv", r"\ecvdateofbirth{1 May 1990}", r"\ecvtitle{2020}{Fellow}", ["Date of birth: 1 May 1990", "when=2020|title=Fellow"]),
        ("curve", "", r"\begin{rubric}{Jobs}\entry*[2020]Fellow\noentry{1999}\end{rubric}", ["# Jobs", "2020|Fellow"]),
        ("friggeri-cv", "", r"\entry{2020}{Fellow}{Brine}{Led}", ["when=2020|title=Fellow|Brine|text=Led"]),
        ("absent", r"\fullname{Ada Okafor}\theme{blue}", "x", ["Ada Okafor", "x"]),
    ],
)  # fmt: skip
def test_common_classes_need_no_file(read, kind, preamble, typed, shown):
    assert lines(read(typed, preamble, kind)) == shown


def test_an_own_class_defines_commands_and_prints_nothing(read):
    own = r"\LoadClass{article}stray\def\lab#1{\def\@lab{#1}}\renewcommand\maketitle{\@lab\par}\newcommand\job[2]{#2\hfill#1}"
    source = read(r"\maketitle\job{2020}{Fellow}", r"\lab{Salt Lab}", "own", own_cls=own)
    assert (lines(source), source.notes) == (["Salt Lab", "Fellow|2020"], [])


def test_included_files_have_their_own_places(read):
    part = "\\documentclass[cv]{subfiles}\\begin{document}\nB\\end{document}no"
    source = read(
        "\\input{a}\n\n\\subfile{b}\n\n\\input a\n\n\\input{gone}C",
        a_tex="\nA\\endinput\nno",
        b_tex=part,
    )
    assert lines(source) == ["A", "B", "A", "C"]
    assert [str(block.place) for block in source.blocks[:2]] == ["a.tex:2", "b.tex:2"]
    assert 'cv.tex:8 reads "gone"' in source.notes[0]


def test_only_the_projects_files_are_read(tmp_path):
    (folder := tmp_path / "project" / "cv").mkdir(parents=True)
    for name in ("far.tex", "project/near.tex", "project/near.sty", "project/cv/keys.txt"):
        (tmp_path / name).write_text(name.replace("/", " "))
    names = ("../near", "../../far", "../near.sty", "keys.txt", (tmp_path / "far").as_posix(), "cv")
    source = read_typed(folder, "cv.tex", "".join(f"\\input{{{name}}}\n\n" for name in names))
    assert (lines(source), len(source.notes)) == (["project near.tex"], 5)


@pytest.mark.parametrize(
    ("preamble", "typed", "shown"),
    [
        ("", r"\bibliography{own}\nocite{waves}", ["waves"]),
        ("", r"\nobibliography{own}\bibentry{salt}.", ["salt"]),
        (r"\addbibresource{own.bib}", r"\nocite{*}x", ["x"]),
        (r"\addbibresource{own.bib}", r"\nocite{*}\printbibliography[type=thesis,title={Theses}]\printbibliography[type=book,title=Books]", ["# Theses", "salt"]),
        (r"\addbibresource{own.bib}", r"\nocite{*}\printbibliography[notkeyword=main,nottype=thesis]", ["waves"]),
        (r"\addbibresource{own.bib}\addtocategory{c}{salt}\defbibheading{h}{\subsection{Old}}", r"\nocite{*}\printbibliography[category=c,heading=h]", ["## Old", "salt"]),
        (r"\addbibresource{own.bib}\defbibfilter{f}{type=thesis or (type=article and not keyword=main)}", r"\nocite{*}\printbibliography[filter=f]", ["salt"]),
        (r"\addbibresource{own.bib}\defbibcheck{new}{\iffieldint{year}{\ifnumless{\thefield{year}}{2018}{\skipentry}{}}{\skipentry}}", r"\nocite{*}\printbibliography[check=new]", ["tides", "waves"]),
        (r"\addbibresource{own.bib}", r"\begin{refsection}\nocite{salt}\printbibliography\end{refsection}\nocite{waves}", ["salt"]),
        (r"\newcites{j,c}{Articles,Talks}", r"\nocitej{tides}\nocitec{waves}\bibliographystylec{plain}\bibliographyc{own}", ["# Talks", "waves"]),
        ("", r"\begin{bibunit}[plain]\nocite{salt}\putbib[own]\end{bibunit}", ["salt"]),
        ("", r"\section{Jobs}a\par b\nocite{salt}\bibliography{own}", ["# Jobs", "a", "b", "# Publications", "salt"]),
        ("", r"\begin{thebibliography}{9}\bibitem[X]{k} A.\newblock B.\end{thebibliography}", ["1. A. B."]),
    ],
)  # fmt: skip
def test_only_the_records_that_are_shown_are_papers(read, preamble, typed, shown):
    source = read(typed, preamble, own_bib=BIB)
    keys = [
        block.paper.key if block.paper else line
        for block, line in zip(source.blocks, lines(source), strict=True)
    ]
    assert keys == shown


def test_a_record_keeps_its_fields_but_no_path_or_private_note(read):
    (block,) = read(r"\nocite{tides}\bibliography{own}", own_bib=BIB).blocks
    assert set(block.paper.fields) == {"author", "title", "journal", "year", "keywords"}
    assert block.text.plain == "Okafor, Ada. Tides. Sea. 2021."


def test_a_check_may_test_a_private_field_and_unlisted_papers_are_noted(read):
    check = (
        r"\addbibresource{own.bib}\defbibcheck{c}{\iffieldequalstr{annotation}{weak}{}{\skipentry}}"
    )
    source = read(r"\nocite{*}\printbibliography[check=c]", check, own_bib=BIB)
    assert [block.paper.key for block in source.blocks] == ["tides"]
    assert source.notes[0].endswith("left out: waves, salt.")


def test_an_unclosed_brace_costs_no_text(read):
    source = read("\\textbf{A\n\nB")
    assert (lines(source), words_with(source, "bold")) == (["A", "B"], ["A"])
    assert "cv.tex:2 has a { that is never closed" in source.notes[0]


@pytest.mark.parametrize(
    "typed", [r"\def\a{\a\a}\a", r"\def\a#1{\a{#1#1}}\a{x}", "{" * 300 + "}" * 300]
)
def test_commands_without_end_are_refused(read, typed):
    with pytest.raises(UserError, match=r"cv\.tex:2: "):
        read(typed)


def test_text_after_the_document_is_left_out(tmp_path):
    assert lines(read_typed(tmp_path, "cv.tex", "\\begin{document}a\\end{document}b")) == ["a"]


PIECES = r"""{ } [ ] $ & # #1 ^ ~ % * = , 1 2pt a \\ \a \def \let \newcommand \begin \end {tabular} {itemize}
{document} {tabbing} {minipage} \item \section \ifx \ifnum \ifcase \else \fi \ifthenelse \csname \expandafter \the \char
\' \href \hspace \cventry \input \nocite{*} \printbibliography \fullcite{tides} \NewDocumentCommand \par \kill
\marginpar \footnote \setcounter \roman \tikz \verb \endinput \hline \endhead \newcites \name \edef \hfill""".split()  # noqa: SIM905


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=25))
def test_any_latex_is_read_or_refused(tmp_path_factory, pieces):
    start = r"\documentclass{moderncv}\addbibresource{own.bib}\begin{document}First\par "
    with suppress(UserError):
        source = read_typed(
            tmp_path_factory.mktemp("cv"), "cv.tex", start + "".join(pieces), own_bib=BIB
        )
        assert lines(source)[0] == "First"
        assert all(block.cells for block in source.blocks)


def test_windows_text_is_read(tmp_path):
    (tmp_path / "cv.tex").write_bytes("Zoë\r\n\r\n“B”".encode("cp1252"))
    assert lines(read_source(tmp_path / "cv.tex")) == ["Zoë", "“B”"]
