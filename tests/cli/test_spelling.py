"""Messages and help name commands as the user of run.py can type them."""

import ast
import json
import os
import re
import subprocess
import sys
from urllib.request import urlopen

import pytest
from support import CONF, REPO, not_on_windows, run_cli, start_preview, write_files
from typer.main import get_group

from scholarfolio.cli.app import app
from scholarfolio.cli.spelling import respell
from scholarfolio.starter.tool_files import tool_files

TYPED = {"SCHOLARFOLIO_COMMAND": "py run.py"}
COMMANDS = list(get_group(app).commands)
UNTYPABLE = re.compile(rf"(scholarfolio|nox -s) ({'|'.join(COMMANDS)})\b")
SITE = {"conf.py": CONF, "index.md": "# Home\n", "refs.bib": "10.5555/late\n"}
REMEDY = "run: py run.py add"


@pytest.fixture
def typed(monkeypatch):
    monkeypatch.setenv(*next(iter(TYPED.items())))


def strings_of(path):
    """Each string of a module but its docstrings, with X for what an f-string fills in."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            skipped.update(node.values)
            yield "".join(v.value if isinstance(v, ast.Constant) else "X" for v in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in skipped:
            yield node.value


def test_every_message_that_names_a_command_is_respelt(typed):
    paths = [p for p in (REPO / "src").rglob("*.py") if p.name != "ignore_list.py"]  # a file's text
    paths = [path for path in paths if UNTYPABLE.search(path.read_text("utf-8"))]
    messages = [text for path in paths for text in strings_of(path) if UNTYPABLE.search(text)]
    assert len(messages) > 10
    # A remedy may start with the word that leads in the command, so it gets a start of its own.
    left = [text for text in messages if UNTYPABLE.search(respell(re.sub('^"', 'run "', text)))]
    assert left == []


@pytest.mark.parametrize(
    "text",
    [
        'cv.md:3: "scholarfolio add" is not a date',
        'cv.md:3: "Teaching with: scholarfolio new and old" has no date',
        "  Does scholarfolio check facts? (Waves, 2025)",
        "Wrote ../scholarfolio export.pdf",
    ],
)
def test_the_users_own_text_stays(typed, text):
    assert respell(text) == text


@pytest.mark.parametrize("name", ["--help", "export"])
def test_help(tmp_path, name):
    printed = run_cli(name, "--help", cwd=tmp_path, env=TYPED).stdout
    assert printed.startswith("Usage: py run.py ")
    assert "    py run.py " in printed
    assert not UNTYPABLE.search(printed)


def test_check_and_a_refusal(tmp_path):
    assert "with: py run.py init" in run_cli("check", cwd=tmp_path, env=TYPED).stderr
    write_files(tmp_path, SITE)
    assert REMEDY in run_cli("check", cwd=tmp_path, env=TYPED).stdout


def test_the_foot_of_the_preview(tmp_path, typed):
    write_files(tmp_path, SITE)
    with start_preview(tmp_path) as preview:
        try:
            built = next(line for line in preview.stdout if line.startswith("Built."))
            with urlopen(re.search(r"http://\S+", built)[0] + ".preview/") as state:
                shown = json.load(state)["problems"][0]
        finally:
            preview.terminate()
    assert REMEDY in shown


@pytest.fixture
def run_py(tmp_path):
    """Runs the run.py of a site whose nox is the tests' own, with one session more."""
    write_files(tmp_path, {**tool_files(lab=False), "pyproject.toml": ""})
    with (tmp_path / "noxfile.py").open("a") as file:
        program = "import os; print(os.environ['SCHOLARFOLIO_COMMAND']); raise SystemExit(1)"
        file.write(f"\n@nox.session\ndef mine(s):\n    s.run(sys.executable, '-c', {program!r})\n")
    launcher = f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'
    write_files(tmp_path / ".nox/nox", {"bin/python": launcher, "installed.txt": sys.version})
    (tmp_path / ".nox/nox/bin/python").chmod(0o755)

    def run(*words, folder="."):
        (cwd := tmp_path / folder).mkdir(parents=True, exist_ok=True)
        command = [sys.executable, os.path.relpath(tmp_path / "run.py", cwd), *words]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)

    return run


@not_on_windows("#! line")
def test_run_py_says_how_it_was_started_and_nox_adds_nothing(run_py):
    done = run_py("mine", folder="people/li-wen")
    assert (done.stdout, done.stderr, done.returncode) == ("python3 ../../run.py\n", "", 1)


@not_on_windows("#! line")
def test_run_py_lists_its_commands_and_explains_a_wrong_one(run_py):
    listed = re.findall(r"(?m)^  (\w+)", run_py("--help").stdout)
    assert set(listed) == {*COMMANDS, "docs", "mine"} - {"init", "import"}
    assert 'no command "exprot"; "python3 run.py --help" lists' in run_py("exprot").stderr
    assert "give the ZIP file" in run_py("upgrade").stderr


def test_curly_quotes_in_the_settings_and_a_typed_reference_get_their_own_remedies(tmp_path):
    write_files(tmp_path, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n"})
    added = run_cli("add", "Okafor, A. (2025). Tides in teacups.", cwd=tmp_path)
    assert "paste it into a .txt file" in added.stdout + added.stderr
    write_files(tmp_path, {"conf.py": f"{CONF}project = “Tides”\n"})
    assert "conf.py:2" in (said := run_cli("check", cwd=tmp_path).stdout) and "straight" in said
