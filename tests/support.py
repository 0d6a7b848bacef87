"""Helpers for testing through the front door: write a small site, build it, read the output."""

import io
import logging
import os
import re
import subprocess
import sys
import textwrap
import threading
import warnings
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

REPO = Path(__file__).parent.parent
CONF = 'extensions = ["scholarfolio"]\n'
EXAMPLE_URL = "https://example.org/en/latest/"
#: A check is over before Java's optimising compiler would pay. Without that, it needs more stack.
QUICK_JAVA = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xss16m")


def not_on_windows(what):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows has no {what}")


def only_on_linux(what):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"only Linux has {what}")


def corpus(name):
    """A folder of other people's files, which are read in place and never copied here."""
    root = os.environ.get("SCHOLARFOLIO_CORPUS")
    if not root:
        pytest.skip(f"set SCHOLARFOLIO_CORPUS to the folder that holds {name}/")
    return Path(root) / name


def write_files(root, files):
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(content)


def differences(one, other):
    """The files and folders that two folders do not have alike, byte for byte."""
    a, b = (
        {path.relative_to(top).as_posix(): path.is_file() and path.read_bytes() for path in top.rglob("*")}
        for top in (one, other)
    )  # fmt: skip
    return [name for name in sorted({*a, *b}) if a.get(name) != b.get(name)]


def run_cli(*args, cwd, env=None, apart=None):
    """Run a command, and return its status and what it printed.

    It runs in this process, which saves loading Sphinx again. Ask for a process ``apart`` if the
    site's conf.py changes Python for good, or if starting afresh is what is tested. That is the
    default for a site with myst-nb, and with ``env``, since some variables are read only once.
    """
    if apart is None:
        conf = Path(cwd, "conf.py")
        apart = env or (conf.is_file() and b"myst_nb" in conf.read_bytes())
    words, env = [*map(str, args)], {"GITHUB_ACTIONS": "", **(env or {})}
    if not apart:
        return _run_here(words, cwd, env)
    return subprocess.run(
        [sys.executable, "-m", "scholarfolio", *words],
        cwd=cwd,
        env={**os.environ, **env},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def _run_here(words, cwd, env):
    from sphinx import locale

    from scholarfolio.cli.app import main

    locale.translators.clear()  # Sphinx would keep the last site's language
    with pytest.MonkeyPatch.context() as patch, _own_streams() as streams:
        patch.chdir(cwd)
        patch.setattr(sys, "argv", ["scholarfolio", *words])
        for name, value in env.items():
            patch.setenv(name, value)
        with pytest.raises(SystemExit) as stop:
            main()
        if isinstance(status := stop.value.code or 0, str):
            print(status, file=sys.stderr)
            status = 1
    for stream in streams:
        stream.seek(0)
    return subprocess.CompletedProcess(words, status, *(stream.read() for stream in streams))


@contextmanager
def _own_streams():
    """Give stdout and stderr. All that a process would print goes there, and none of it to pytest."""
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(record=True) as warned:
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "utf-8"))
        patch.setattr(logging.root, "handlers", [])
        patch.setattr(sys, "unraisablehook", sys.__unraisablehook__)
        patch.setattr(threading, "excepthook", threading.__excepthook__)
        for hidden in (DeprecationWarning, PendingDeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", hidden)  # as Python does
        yield sys.stdout, sys.stderr
        sys.stderr.writelines(f"{each.category.__name__}: {each.message}\n" for each in warned)


def start_preview(root, stderr=subprocess.PIPE, **options):
    """Start `scholarfolio serve` on a free port, and return its process."""
    command = [sys.executable, "-m", "scholarfolio", "serve", "--port", "0"]
    return subprocess.Popen(
        command, cwd=root, stdout=subprocess.PIPE, stderr=stderr, text=True, **options
    )


@dataclass
class Built:
    root: Path
    out: Path
    problems: list
    log: str

    def read(self, name):
        return (self.out / name).read_text("utf-8")

    def page(self, name):
        return BeautifulSoup(self.read(name), "html.parser")

    def texts(self, name, selector):
        return [" ".join(found.get_text().split()) for found in self.page(name).select(selector)]

    def text(self, name):
        return self.texts(name, "main")[0]

    def dead_links(self):
        """Each link or image within the site whose file or anchor does not exist."""
        pages = {path: self.page(path) for path in self.out.rglob("*.html")}
        anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
        dead = []
        for path, page in pages.items():
            for tag in page.select("[href]:not(base), [src]"):
                address = urlsplit(tag.get("href", tag.get("src")))
                target = (path.parent / unquote(address.path)).resolve() if address.path else path
                target = target / "index.html" if target.is_dir() else target
                anchor = unquote(address.fragment)
                lacks_anchor = anchor and target in anchors and anchor not in anchors[target]
                if not address.scheme and (not target.exists() or lacks_anchor):
                    dead.append(f"{path.relative_to(self.out)}: {address.geturl()}")
        return dead


def build(root, builder="html", out=None, **settings):
    """Build as sphinx-build would. A second call on the same folders is a rebuild."""
    from sphinx import locale
    from sphinx.application import Sphinx
    from sphinx.util.console import strip_escape_sequences
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    locale.translators.clear()  # Sphinx would keep the last site's language
    out = out or root / "_build" / builder
    status, warnings = io.StringIO(), io.StringIO()
    with patch_docutils(root), docutils_namespace():
        Sphinx(root, root, out, out / ".doctrees", builder, settings, status, warnings).build()
    text = strip_escape_sequences(warnings.getvalue()).replace(f"{root}{os.sep}", "")
    lines = re.sub(r"(?m)^[^:\n]+", lambda file: file[0].replace(os.sep, "/"), text).splitlines()
    return Built(root, out, [line for line in lines if line.strip()], status.getvalue())


def node_file(name):
    path = REPO / "tests" / "node_modules" / name
    if not path.exists():
        pytest.skip("run: npm ci --prefix tests")
    return path
