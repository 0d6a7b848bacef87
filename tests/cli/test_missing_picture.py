"""A missing picture is one problem, also on a page that is made into a document."""

import pytest
from support import write_files
from typer.testing import CliRunner

from scholarfolio.cli.app import app

PICTURE = "![A](tide.png)"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(text, *words, settings=""):
        conf = f'extensions = ["scholarfolio"]\n{settings}'
        files = {"index.md": "---\nname: Ada Okafor\n---\n", "cv.md": f"# CV\n\nAda.\n\n{text}\n"}
        write_files(tmp_path, {"conf.py": conf, **files})
        return CliRunner().invoke(app, words, catch_exceptions=False)

    return run


@pytest.mark.parametrize("words", [["check"], ["export", "cv", "out.docx"]])
@pytest.mark.parametrize("text", [PICTURE, f":::{{only}} cv\n{PICTURE}\n:::"])
def test_it_is_reported_once(run, text, words):
    assert run(text, *words).output.count('the file "tide.png" is missing') == 1


def test_conf_py_can_excuse_it(run):
    assert not run(PICTURE, "check", settings='scholarfolio_missing_files = ["tide.png"]').exit_code
