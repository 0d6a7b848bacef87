"""What a build of ours leaves behind in its process, and a library whose names have moved."""

import io
import subprocess
import sys

import pytest
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace
from support import CONF, differences, run_cli, write_files

#: Builds each folder in turn, with none of the clean-up that sphinx-build does between them.
PROGRAM = """
import gc, io, pathlib, sys
from PIL import Image
from sphinx.application import Sphinx
for name in sys.argv[2:]:
    warnings = io.StringIO()
    try:
        app = Sphinx(name, name, f"{sys.argv[1]}/{name}", f"{sys.argv[1]}-cache/{name}", "html", status=None, warning=warnings)
        if name != "unbuilt":
            app.build()
    except BaseException:
        assert name == "failing"
said = [line for line in warnings.getvalue().splitlines() if "already registered" not in line]
pathlib.Path(sys.argv[1], "other", "state.txt").write_text(repr((said, gc.get_threshold(), Image.MAX_IMAGE_PIXELS)))
"""
OTHER = {
    "conf.py": 'extensions = ["myst_parser"]\nmyst_enable_extensions = ["dollarmath", "gfm_autolink", "html_image"]',
    "a b.txt": "A file.",
    "part.html": "<!-- kept --><p>Part</p>",
    "index.md": r"""
        # Other

        \(x^2\), $5 and $10, https://example.org/a[^1] <!-- a comment --> [far](//example.org/x) [file](a b.txt)

        [^1]: Note.

        <img src="https://example.org/a.png" align="absmiddle">

        ```{raw} html
        :file: part.html
        ```

        ```{talk} Not a directive here
        ```

        {person}`nobody` {cite}`nothing`

        ```{note}
        In English.
        ```
    """,
}
OURS = {
    "conf.py": f'{CONF}scholarfolio_languages = ["de", "fr"]',
    "index.md": "---\nname: Ada Okafor\nphoto: ada.gif\n---\n\n\\(x^2\\)\n",
    "ada.gif": b"GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;",
}
FAILS = "\ndef setup(app): app.connect('doctree-read', lambda *_: 1 / 0)"


@pytest.mark.parametrize("first", ["ours", "failing", "unbuilt"])
def test_an_unrelated_project_is_built_as_if_ours_never_was(tmp_path, first):
    write_files(tmp_path / "other", OTHER)
    write_files(tmp_path / first, OURS)
    if first != "ours":  # Sphinx itself keeps the language of an application that is never built
        write_files(tmp_path / first, {"conf.py": CONF + FAILS})
    for run in (["alone", "other"], ["after", first, "other"]):
        subprocess.run([sys.executable, "-c", PROGRAM, *run], cwd=tmp_path, check=True)
    assert differences(tmp_path / "alone" / "other", tmp_path / "after" / "other") == []
    assert "Unknown directive type: 'talk'" in (tmp_path / "after/other/state.txt").read_text()
    assert first != "ours" or "<math" in (tmp_path / "after/ours/fr/index.html").read_text("utf-8")


def test_one_application_builds_again(tmp_path):
    root, out, warnings = tmp_path / "site", tmp_path / "out", io.StringIO()
    write_files(root, OURS | {"index.md": "# Home\n"})
    with docutils_namespace():
        app = Sphinx(root, root, out, tmp_path / "cache", "html", status=None, warning=warnings)
        app.build()
        write_files(root, {"index.md": ":::{talk} On \\(x^2\\)\n:::\n\n:::{note}\nA.\n:::\n"})
        app.build()
    page = (out / "index.html").read_text("utf-8")
    assert all(part in page for part in ("sf-kind-talk", "<math", "Bemerkung"))
    assert "index" not in warnings.getvalue()


@pytest.mark.parametrize(
    "name",
    [
        "myst_parser.parsers.mdit.dollarmath_plugin",
        "myst_parser.parsers.mdit.wordcount_plugin",
        "myst_parser.mdit_to_docutils.base.get_default_settings",
        "sphinx.builders.Builder.read_doc",
        "sphinx.util.osutil.copyfile",
    ],
)
def test_a_patch_whose_target_has_moved_stops_the_build(make_site, monkeypatch, name):
    monkeypatch.delattr(name)
    with pytest.raises(ExtensionError, match=f"scholarfolio needs .*{name.rpartition('.')[2]}"):
        make_site({"index.md": "# Home"})


def test_check_knows_a_warning_in_any_language(tmp_path):
    conf = f'{CONF}scholarfolio_missing_files = ["gone.png"]'
    page = "# Home\n\n![a](gone.png)\n\n![b](lost.png)\n\n{doc}`indexx`\n"
    write_files(tmp_path, {"conf.py": conf, "index.md": page})
    german = "\nimport sphinx.locale\nsphinx.locale.translators.clear()\nsphinx.locale.init([sphinx.locale._LOCALE_DIR], 'de', 'sphinx', 'console')"
    english = run_cli("check", cwd=tmp_path).stdout
    write_files(tmp_path, {"conf.py": conf + german})
    assert run_cli("check", cwd=tmp_path, apart=True).stdout == english
    assert english.splitlines()[:3] == [
        'index.md:5: the file "lost.png" is missing; add it as lost.png, or correct the name',
        'index.md:7: unknown page "indexx"; did you mean "index"?',
        'Note: index.md:3: the file "gone.png" is missing, as conf.py says; add it, or remove the link',
    ]


def test_a_site_may_replace_a_directive_or_role_of_ours_and_wrap_the_build(make_site):
    conf = """
from docutils import nodes
from docutils.parsers.rst import Directive
class Own(Directive):
    has_content, optional_arguments = True, 1
    def run(self): return [nodes.paragraph(text=f"Own {self.name}")]
def setup(app):
    for name in ("talk", "only"): app.add_directive(name, Own, override=True)
    app.add_role("person", lambda *_: ([nodes.Text("Own role")], []), override=True)
    build = app.build
    app.build = lambda: (build(), (app.outdir / "wrapped").touch())
"""
    page = "# Home\n\n:::{talk} A\n:::\n\n:::{only} cv\n:::\n\n{person}`ada`\n"
    site = make_site({"conf.py": CONF + conf, "index.md": page})
    assert site.texts("index.html", "article p") == ["Own talk", "Own only", "Own role"]
    assert site.problems == [] and (site.out / "wrapped").exists()


def test_check_names_a_download_from_the_root_and_a_name_with_a_quote(tmp_path):
    conf = f'{CONF}scholarfolio_missing_files = ["gone.zip"]'
    page = (
        "# Home\n\n{download}`slide.zip` {download}`gone.zip`\n\n[^q']\n\n[^q']: A.\n\n[^q']: B.\n"
    )
    write_files(tmp_path, {"conf.py": conf, "index.md": page, "slides.zip": ""})
    said = run_cli("check", cwd=tmp_path).stdout
    assert 'index.md:3: the file "slide.zip" is missing; did you mean "slides.zip"?' in said
    assert 'Note: index.md:3: the file "gone.zip" is missing, as conf.py says' in said
    assert "the footnote [^q'] is written twice" in said


def test_check_fails_if_the_sites_own_code_ends_the_build(tmp_path):
    conf = f"{CONF}import sys\ndef setup(app): app.connect('build-finished', lambda *_: sys.exit())"
    write_files(tmp_path, {"conf.py": conf, "index.md": "# Home"})
    result = run_cli("check", cwd=tmp_path)
    assert result.returncode == 1 and "sys.exit() stopped the build" in result.stderr
