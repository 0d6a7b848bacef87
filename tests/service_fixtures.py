"""Every test here has every service pointed at its own loopback server."""

import sys
import threading
import time
from dataclasses import dataclass

import pytest
from loopback import ADA, Loopback
from support import CONF, write_files

from scholarfolio.bibliography.library import read_library
from scholarfolio.cli.app import main
from scholarfolio.content.reading.tree import publication_files


@pytest.fixture(autouse=True)
def server(monkeypatch):
    with Loopback() as server:
        for service in ("DOI", "ARXIV", "ORCID", "OPENALEX", "PUBMED", "CROSSREF"):
            monkeypatch.setenv(f"SCHOLARFOLIO_{service}_URL", server.url)
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def clock(monkeypatch):
    """Time passes only by sleeping, and at once."""
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))


@dataclass
class Result:
    status: int
    out: str
    err: str


class Site:
    def __init__(self, root, monkeypatch, capsys):
        self.root, self._monkeypatch, self._capsys = root, monkeypatch, capsys

    def write(self, files):
        write_files(self.root, files)

    def run(self, *args, folder="."):
        self._monkeypatch.chdir(self.root / folder)
        self._monkeypatch.setattr(sys, "argv", ["scholarfolio", *map(str, args)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = self._capsys.readouterr()
        code = exit.value.code or 0
        return Result(1, out, err + code) if isinstance(code, str) else Result(code, out, err)

    def ok(self, *args, **options):
        result = self.run(*args, **options)
        assert result.status == 0, result
        return result

    @property
    def bib(self):
        return (self.root / "refs.bib").read_bytes().decode()

    @property
    def papers(self):
        """As the site reads them, which must be without a problem."""
        library = read_library(self.root, publication_files(self.root))
        assert not library.problems
        return library.papers

    def snapshot(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}


@pytest.fixture
def site(tmp_path, monkeypatch, capsys, clock):
    site = Site(tmp_path / "site", monkeypatch, capsys)
    site.write(
        {
            "conf.py": CONF,
            "index.md": "# Example Lab\n",
            "refs.bib": "",
            "people/ada-okafor/index.md": f"---\nname: Ada Okafor\nlinks:\n  orcid: {ADA}\n---\n",
            "people/li-wen/index.md": "---\nname: Li Wen\n---\n",
        }
    )
    return site
