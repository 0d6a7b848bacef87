import functools
import re
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

SUB_PATH = "/en/latest"
#: The first is Chromium without its own interface, which opens a page in half the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not program:
        pytest.skip("put chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class _Host(SimpleHTTPRequestHandler):
    """Serves under a sub-path, with the site's own error page, as the hosts do."""

    def translate_path(self, path):
        inside = path.startswith(f"{SUB_PATH}/")
        return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/nowhere")

    def send_error(self, *_):
        self.send_response(404)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        with open(f"{self.directory}/404.html", "rb") as page:  # noqa: PTH123
            self.wfile.write(page.read())

    def log_message(self, *_):
        pass


@pytest.fixture
def visit(browser):
    """Open a page of a built site. A script error or a request to another host fails the test."""
    servers, contexts, faults = {}, [], []

    def open_page(site, path="", *, missing=False, **options):
        if site.out not in servers:
            handler = functools.partial(_Host, directory=site.out)
            servers[site.out] = ThreadingHTTPServer(("127.0.0.1", 0), handler)
            # shutdown() waits for the next poll, which by default is half a second away.
            serve = functools.partial(servers[site.out].serve_forever, poll_interval=0.01)
            threading.Thread(target=serve, daemon=True).start()
        origin = f"http://127.0.0.1:{servers[site.out].server_port}"
        contexts.append(context := browser.new_context(**options))

        def refuse(route):
            faults.append(f"request to {route.request.url}")
            route.abort()

        # Playwright matches a pattern itself, but would ask a function about every request.
        context.route(re.compile(f"^(?!{re.escape(origin)}|file:)"), refuse)
        page = context.new_page()
        page.on("pageerror", faults.append)
        if not missing:
            page.on(
                "response", lambda reply: reply.status < 400 or faults.append(f"no {reply.url}")
            )
        page.goto(f"{origin}{SUB_PATH}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    for server in servers.values():
        server.shutdown()
        server.server_close()
    assert faults == []
