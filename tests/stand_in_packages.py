"""Packages that install in a moment, and a package index on loopback that serves them."""

import base64
import io
import re
import sysconfig
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

PROGRAM = """
import os, sys
def main():
    print("{mark}", os.path.basename(os.getcwd()), os.path.basename(sys.argv[0]), *sys.argv[1:])
    return "--fail" in sys.argv
"""
PASSWORD = "s3cret"


def wheel(name, version="1", files=(), programs=()):
    """Return a wheel's file name and bytes. Each of ``programs`` calls ``main`` in ``s.py``."""
    info = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
        "entry_points.txt": "[console_scripts]\n" + "".join(f"{p}=s:main\n" for p in programs),
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for path, text in dict(files).items():
            archive.writestr(path, text)
        for path, text in info.items():
            archive.writestr(f"{name}-{version}.dist-info/{path}", text)
    return f"{name}-{version}-py3-none-any.whl", data.getvalue()


def depend_on_stand_in(site, mark, *others):
    """Every mark has the same file name and version, as two commits of the real package have."""
    files = {"s.py": PROGRAM.format(mark=mark)}
    name, data = wheel("stand_in", files=files, programs=["sphinx-build", "scholarfolio"])
    (site / "vendor").mkdir(exist_ok=True)
    (site / "vendor" / name).write_bytes(data)
    lines = [f"stand-in @ {{root:uri}}/vendor/{name}", *others]
    (site / "pyproject.toml").write_text(f"[project]\ndependencies = {lines}\n")


class Index(ThreadingHTTPServer):
    """Serves ``wheels``, to those who give the password. Its nox is the one of the tests."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://ada:{PASSWORD}@127.0.0.1:{self.server_port}/simple"
        self.wheels = {
            "nox": wheel("nox", "2026.1", files={"nox.pth": sysconfig.get_path("purelib")}),
            "tides": wheel("tides"),
        }
        self.requests = []  #: each one's installer and address
        self.refuses = lambda installer, path: False

    def add_uv(self, body):
        """Offer a uv whose ``main`` has this body."""
        files = {"s.py": f"import subprocess, sys\ndef main():\n    {body}\n"}
        self.wheels["uv"] = wheel("uv", "0.14.0", files, ["uv"])

    def downloads(self):
        """Give the installer that last fetched each package."""
        found = ((re.search(r"/(\w+)-.*\.whl$", path), by) for by, path in self.requests)
        return {name[1]: by for name, by in found if name}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index, installer = self.server, self.headers["User-Agent"].partition("/")[0]
        login = base64.b64encode(f"ada:{PASSWORD}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {login}":
            return self.send_error(401)
        if index.refuses(installer, self.path):
            return self.send_error(403)
        index.requests.append((installer, self.path))
        name = urlsplit(self.path).path.strip("/").rpartition("/")[2]
        if name in index.wheels:
            file = index.wheels[name][0]
            body = f'<!doctype html><a href="{file}">{file}</a>'.encode()
        elif not (body := dict(index.wheels.values()).get(name)):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "text/html" if name in index.wheels else "application/zip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body * (self.command == "GET"))

    do_HEAD = do_GET

    def log_message(self, *_):
        pass
