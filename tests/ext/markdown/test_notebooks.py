"""A notebook's outputs, on its page and in its documents, and the places of its problems."""

import json
import re

import docx
import pytest
from blog_samples import TABLE, build_apart, code_cell, encoded, notebook, picture, text_cell
from support import run_cli, write_files
from test_cases import markup

SITE = {"conf.py": 'extensions = ["myst_nb", "scholarfolio"]', "index.md": "---\nname: Ada Okafor\n---"}  # fmt: skip
HEAD = text_cell("---\ndownloads: pdf, docx\n---\n# Gauges")
GROUPED = """<div><table class="dataframe"><caption>By port</caption>
    <thead><tr><th></th><th></th><th colspan="2">height</th></tr></thead>
    <tbody><tr><th rowspan="2">North</th><th>May</th><td>1.5</td><td>$x^2$</td></tr>
    <tr><th>June</th><td>2.5</td><td>&lt;NA&gt;</td></tr>
    <tr><th rowspan="9">South<td>short</tbody></table><p>3 rows</p></div>"""


def ran(*outputs):
    return text_cell("run()", "code", execution_count=1, outputs=list(outputs))


def printed(text, name="stdout"):
    return {"output_type": "stream", "name": name, "text": text}


def shown(data):
    return {"output_type": "display_data", "metadata": {}, "data": data}


CELLS = [
    ran(
        printed("\x1b[1;38;5;28mconverged\x1b[0m \x1b[?25l\x1b]8;;file:///x\x1b\\here\x1b]8;;\x1b\\\n"),
        printed("\r  0%|oldbar", "stderr"),
        printed("half"),
        printed("\r 50%|oldbar\n\rinner oldbar\x1b[A", "stderr"),
        printed("way\r\nab\b\bstep oldbar\x1b[2K\rstep 2/2\n"),
        printed("\r100%|newbar\n\x1b[K\r", "stderr"),
    ),
    ran(printed("firstlabel\n"), shown({"text/plain": "firstvalue"}), printed("secondlabel\n")),
    ran({"output_type": "error", "ename": "E", "evalue": "", "traceback": ["\x1b[31mZeroDivisionError\x1b[39m: by zero"]}),
    code_cell("a", {"text/markdown": "## Result\n- [x] ~~done~~ <!-- hushword -->\n\n$$y^2$$", "text/plain": "<IPython.core.display.Markdown object>"}),
    code_cell("b", {"text/latex": "The *slope* is $m_1$ or $m_2$", "text/plain": "<IPython.core.display.Latex object>"}),
    code_cell("c", {"text/latex": "\\begin{tabular}{l} a \\end{tabular}", "text/plain": "plaintabular"}),
    code_cell("d", {"text/html": GROUPED, "text/plain": "<pandas.io.formats.style.Styler at 0x7f00>"}),
    code_cell("e", {"text/html": TABLE, "text/plain": "plainwide"}),
    code_cell("f", {"text/html": "<ol><li>one</li><li><label>two</label></li></ol><pre>a  <b>b</b>\nc</pre><div>end</div>"}),
    code_cell("g", {"text/html": "<svg><text>drawn</text></svg>", "image/png": encoded(picture(30, 20))}),
    code_cell("h", {"text/html": "<p>Listen</p><audio></audio>", "text/plain": "<IPython.lib.display.Audio object>"}),
    code_cell("i", {"application/vnd.plotly.v1+json": {"source": ["x"]}}),
    code_cell("k", {"text/markdown": "<!-- hushword -->"}, {"text/html": "<table><tr></table><pre>"}),
    code_cell("j", {"application/vnd.google.colaboratory.intrinsic+json": {}, "text/plain": "'colabtext'"}),
]  # fmt: skip


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("outputs")
    write_files(root, {**SITE, "gauges.ipynb": notebook(HEAD, *CELLS)})
    return build_apart(root)


@pytest.fixture(params=["html", "pdf", "docx"])
def text(request, site):
    if request.param == "html":
        return site.text("gauges.html")
    return " ".join(markup(site.out / f"gauges.{request.param}").split())


def test_no_output_is_a_problem_and_what_is_left_out_draws_a_note(site):
    assert site.problems == []
    drawn, interactive = sorted(re.findall("note: .*", site.log), key=lambda n: "interactive" in n)
    assert "in cell 12, documents leave out" in drawn and "interactive output" in interactive


def test_printed_text_is_as_a_terminal_leaves_it(text):
    assert re.search("converged here ?halfway ?step 2/2 100%.newbar", text)
    assert "ZeroDivisionError: by zero" in text
    assert not re.search(r"oldbar|\[[\d?]|file:|[\x00-\x1f\ufffd]", text)
    assert "firstlabel firstvalue secondlabel" in text


def test_colours_reach_the_page_and_their_codes_reach_no_file(site):
    assert site.texts("gauges.html", ".cell_output span[class*=Color]") == ["converged"]
    files = [*site.out.glob("*.html"), *site.out.glob("[!.]*/**/*.json")]
    assert any("converged" in file.read_text("utf-8") for file in files if file.suffix == ".json")
    assert [file for file in files if re.search("28m|hushword", file.read_text("utf-8"))] == []


def test_markdown_and_latex_are_read_as_jupyter_reads_them(text):
    assert "The *slope* is" in text and "plaintabular" in text and "colabtext" in text
    assert not re.search(r"\$|~~|##|hushword|IPython|Styler|\\begin", text)


def test_a_table_keeps_its_cells_and_a_wide_one_becomes_its_text(site):
    word = docx.Document(site.out / "gauges.docx")
    (table,) = word.tables
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["", "", "height", "height"],
        ["North", "May", "1.5", ""],  # a formula, which python-docx does not read
        ["North", "June", "2.5", "<NA>"],
        ["South", "short", "", ""],
    ]
    lines = [paragraph.text.strip() for paragraph in word.paragraphs]
    assert {"By port", "3 rows", "plainwide", "• one\n• two", "a  b\nc", "end"} <= {*lines}
    assert len(word.inline_shapes) == 1
    assert re.search(r"June ?2\.5 ?<NA>", markup(site.out / "gauges.pdf"))
    assert "plainwide" not in site.text("gauges.html") and "drawn" in site.text("gauges.html")


#: Each mistake, with the number of its cell.
MISTAKES = {
    "date: someday": 1,
    "[a](nowhere.md)": 3,
    "![a](nothing.png)": 3,
    "$\\nonesuch$": 3,
    "{nonerole}`a`": 4,
    "<video></video>": 4,
    ":::{nonedirective}": 4,
}


def test_each_problem_names_its_cell_and_a_line_of_the_file(tmp_path):
    cells = (
        text_cell("---\ndownloads: pdf\ndate: someday\n---\n# Gauges"),
        code_cell("a", {"application/json": {"source": ["b"]}, "text/plain": "a"}),
        *(text_cell("Text.\n\n" + "\n\n".join(m for m, n in MISTAKES.items() if n == cell)) for cell in (3, 4)),
    )  # fmt: skip
    lines = notebook(*cells).decode().splitlines()
    write_files(tmp_path, {**SITE, "posts/a.ipynb": notebook(*cells)})
    expected = {
        (next(n for n, line in enumerate(lines, 1) if json.dumps(mistake)[:-1] in line), cell)
        for mistake, cell in MISTAKES.items()
    }
    checked = run_cli("check", cwd=tmp_path)
    exported = run_cli("export", "posts/a.ipynb", tmp_path / "a.pdf", cwd=tmp_path)
    for said in (checked.stdout + checked.stderr, "\n".join(build_apart(tmp_path).problems)):
        found = re.findall(r"a\.ipynb:(\d+): (?:[A-Z]+: )?(?:in cell (\d+), )?", said)
        assert {(int(line), int(cell or 0)) for line, cell in found} == expected, said
    assert "in cell 4, the CV cannot show <video>" in exported.stderr


def test_a_notebook_on_one_line_is_reported_there(tmp_path):
    typed = json.dumps(json.loads(notebook(text_cell("# A"), text_cell("B\n\n$\\nonesuch$"))))
    write_files(tmp_path, {**SITE, "a.ipynb": typed.encode()})
    checked = run_cli("check", cwd=tmp_path)
    assert "a.ipynb:1: in cell 2, the formula" in checked.stdout + checked.stderr


def test_a_problem_is_reported_once_in_a_site_of_two_languages(tmp_path):
    conf = SITE["conf.py"] + '\nscholarfolio_languages = ["en", "de"]'
    typed = notebook(text_cell("# A"), text_cell("[a](nowhere.md)\n\nType \\alpha here."))
    write_files(tmp_path, {**SITE, "conf.py": conf, "a.ipynb": typed})
    site = build_apart(tmp_path)
    assert (site.out / "de/a.html").exists()
    (problem,) = site.problems
    assert "in cell 2, " in problem and site.log.count("is outside any formula") == 1
