"""What the preview answers, and to whom. These need no browser."""

import http.client
import io
import re
import subprocess
import sys
import threading
import urllib.request

import pytest
from pypdf import PdfReader
from support import CONF, only_on_linux, start_preview, write_files

from scholarfolio.preview.builds import Findings
from scholarfolio.preview.server import State, open_server


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    out = tmp_path_factory.mktemp("preview")
    write_files(out, {"index.html": "<body>Tides</body>", "a.css": "Tides"})
    with open_server(out, 0, State(built_saves=1, found=Findings(["Tides"]))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def request(path, host="localhost", method="GET"):
            connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=30)
            connection.request(method, path, headers={"Host": host})
            with connection.getresponse() as answer:
                return answer.status, answer.read()

        yield request
        server.shutdown()


@pytest.mark.parametrize("path", ["/", "/a.css", "/.preview/"])
def test_only_this_computers_own_names_are_answered(ask, path):
    for host in ("127.0.0.1:8000", "localhost", "LOCALHOST:9000", "[::1]:8000", "site.localhost"):
        status, body = ask(path, host)
        assert status == 200 and b"Tides" in body
    for host in ("example.org", "localhost.example.org:8000", "127.0.0.1.example.org", ""):
        status, body = ask(path, host)
        assert status == 403 and b"Tides" not in body
        assert ask(path, host, "HEAD")[0] == 403


@pytest.mark.parametrize("path", ["/" + "a" * 300, f"/{'a' * 300}/", f"/{'é' * 200}.pdf", "/a" * 3000, "/a.css/b", "/%ff"], ids=len)  # fmt: skip
def test_an_impossible_path_is_not_found(ask, capfd, path):
    path = path.replace("é", "%C3%A9")
    assert ask(path)[0] == ask(path, method="HEAD")[0] == 404
    assert ask(f"/.preview{path}")[0] == 200
    assert capfd.readouterr().err == ""


def test_a_document_that_is_fetched_just_after_a_save_is_the_new_one(tmp_path):
    def save(prize):
        write_files(tmp_path, {"cv.md": f"# CV\n\n:::{{award}} {prize}\n:when: 2020\n:::\n"})

    write_files(tmp_path, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n"})
    save("Neap")
    with start_preview(tmp_path, stderr=None) as server:
        try:
            address = next(m[0] for line in server.stdout if (m := re.search(r"http://\S+", line)))
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for prize in ("Ebb", "Surge"):
                save(prize)
                with opener.open(f"{address}cv.pdf", timeout=120) as answer:
                    assert prize in PdfReader(io.BytesIO(answer.read())).pages[0].extract_text()
        finally:
            server.terminate()


@only_on_linux("a limit on the size of files")
def test_the_preview_reports_a_disk_that_takes_nothing(tmp_path):
    write_files(tmp_path, {"conf.py": CONF, "index.md": "---\nname: Ada Okafor\n---\n"})
    capped = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
        "from scholarfolio.cli.app import main; main()"
    )
    command = [sys.executable, "-B", "-c", capped, "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as server:
        lines = [server.stdout.readline(), server.stdout.readline()]
        server.terminate()
        assert server.communicate(timeout=60)[1] == ""
    assert "File too large" in lines[1]
