"""`check --links`, against servers on loopback."""

import socket
from contextlib import ExitStack

import pytest
from linked_host import Server
from support import run_cli, write_files
from typer.testing import CliRunner

from scholarfolio.cli.app import app

#: Leads each address that an id stands for, such as a DOI's, to the test's own server.
CONF = """extensions = ["scholarfolio"]
def setup(app):
    app.connect("linkcheck-process-uri", lambda app, uri: (
        "{url}/404/" + uri.split("//")[1] if uri.startswith("https://") else None
    ))
"""
PROFILE = "---\nname: Ada Okafor\n---\n"


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def closed():
    """An address on loopback at which nothing listens."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}"


@pytest.fixture
def check(tmp_path, server, monkeypatch):
    """Write a site, in which URL is the server's, and return the status and the lines printed."""
    monkeypatch.setenv("NO_PROXY", "*")
    monkeypatch.chdir(tmp_path)

    def run(files, settings=""):
        conf = CONF.format(url=server.url) + "linkcheck_rate_limit_timeout = 0.05\n" + settings
        files = {"conf.py": conf, "index.md": PROFILE, **files}
        write_files(
            tmp_path, {name: text.replace("URL", server.url) for name, text in files.items()}
        )
        result = CliRunner().invoke(app, ["check", "--links"], catch_exceptions=False)
        return result.exit_code, result.output.replace(server.url, "URL").splitlines()

    return run


def page(*addresses):
    """A page with one address on each line, from line 3."""
    return {"links.md": "# Links\n\n" + "".join(f"- <{address}>\n" for address in addresses)}


def dead(lines):
    return sorted(line.partition(" is dead: ")[0] for line in lines if " is dead: " in line)


def doubtful(lines):
    return [line[6:].partition(" could not")[0] for line in lines if "could not be checked" in line]


EVERYWHERE = {
    "index.md": """
        ---
        name: Ada Okafor
        links:
          orcid: 0000-0002-1825-0097
          github: ada
          Homepage: URL/404/home
        ---
        <!-- URL/404/prose -->
        Ada studies
        [tides](URL/404/prose), and URL/404/prose/longer.
        See [this][it], [that](URL/404/a_(b)?x=1&y=2#z) and [so](<URL/404/é s>).

        [it]: URL/404/reference

        :::{talk} Teacups
        :when: 2024
        :slides: URL/404/slides
        :::

        ![A wave](URL/404/wave.png)

        <a href="URL/404/raw?a=1&amp;b=2">Raw</a>
        <picture><source srcset="URL/404/1x.png 1x, URL/404/2x.png 2x"></picture>

        :::{only} cv
        [In print](URL/404/print)
        :::

        :::{include} part.txt
        :::
        """,
    "people/li.md": "---\nname: Li Wen\nurl: URL/404/li\n---\n",
    "part.txt": "\n[Again](URL/404/prose) [Part](URL/404/part)\n",
    "index.de.md": "Ada erforscht\n[Gezeiten](URL/404/deutsch).\n",
    "cv.md": "# CV\n\n:::{only} cv\n[In print](URL/404/cv)\n:::\n",
    "notes.md": "---\ndownloads: [docx]\n---\n# Notes\n\n:::{only} cv\n[Word](URL/404/word)\n:::\n\nText\n",
    "projects/tides.md": "---\nlinks:\n  code: URL/404/project\n---\n# Tides\n\n[Demo](../demo/index.html)\n",
    "demo/index.html": '<p>\n<script src="URL/404/demo.js"></script>',
    "refs.bib": r"""
        @article{one, title = {One}, author = {Okafor, Ada}, journal = {J}, year = 2024,
          doi = {10.5555/gone},
          url = {URL/404/a\_b},
          pdf = {URL/404/one.pdf},
          code = {URL/404/code},
          arxiv = {2401.01234}}
        @article{two, title = {Two}, author = {Okafor, Ada}, journal = {J}, year = 2023,
          doi = {10.5555/registered}}
        @misc{three, title = {Three}, hidden = {true}, url = {URL/404/code}}
        """,
}


def test_each_dead_address_is_reported_at_each_of_its_lines(check, server):
    settings = (
        'scholarfolio_languages = ["en", "de"]\nscholarfolio_footer = "[Us](URL/404/footer)"\n'
    )
    status, lines = check(EVERYWHERE, settings)
    expected = """
        conf.py:8: URL/404/footer
        cv.md:4: URL/404/cv
        demo/index.html:2: URL/404/demo.js
        index.de.md:2: URL/404/deutsch
        index.md:4: https://orcid.org/0000-0002-1825-0097
        index.md:5: https://github.com/ada
        index.md:6: URL/404/home
        index.md:10: URL/404/prose
        index.md:10: URL/404/prose/longer
        index.md:11: URL/404/a_(b)?x=1&y=2#z
        index.md:11: URL/404/%C3%A9%20s
        index.md:13: URL/404/reference
        index.md:17: URL/404/slides
        index.md:20: URL/404/wave.png
        index.md:22: URL/404/raw?a=1&b=2
        index.md:23: URL/404/1x.png
        index.md:23: URL/404/2x.png
        notes.md:7: URL/404/word
        part.txt:1: URL/404/part
        part.txt:1: URL/404/prose
        people/li.md:3: URL/404/li
        projects/tides.md:3: URL/404/project
        refs.bib:2: https://doi.org/10.5555/gone
        refs.bib:3: URL/404/a_b
        refs.bib:4: URL/404/one.pdf
        refs.bib:5: URL/404/code
        refs.bib:6: https://arxiv.org/abs/2401.01234
    """
    assert dead(lines) == sorted(map(str.strip, expected.strip().splitlines()))
    assert status == 1
    assert "/404/publisher" not in server.paths
    assert max(map(server.paths.count, server.paths)) == 2  # HEAD, and then GET


def test_nothing_private_or_hidden_is_asked_for(check, server):
    files = {
        "index.md": """
            ---
            name: Ada Okafor
            # homepage: URL/200/secret-yaml
            remark: URL/200/secret-key
            cv: false
            ---
            [Shown](URL/200/shown) `URL/200/secret-code`
            <!-- [a](URL/200/secret-comment)

            [b](URL/200/secret-long-comment) -->

            % [a](URL/200/secret-percent)

            [unused]: URL/200/secret-definition
            [^unused]: [a](URL/200/secret-footnote)

            <div hidden>

            [a](URL/200/secret-hidden)

            :::{talk} Hidden
            :slides: URL/200/secret-entry
            :::

            </div>

            <span style="display: none"><a href="URL/200/secret-style">a</a></span>
            <p class="sd-d-none"><img alt="" src="URL/200/secret-class"></p>
            <template><a href="URL/200/secret-template">a</a></template>

            :::{only} cv
            [a](URL/200/secret-print)
            :::
            """,
        "draft.md": "---\ndraft: true\n---\n# Draft\n\n[a](URL/200/secret-draft)\n",
        "_drafts/a.md": "# A\n\n[a](URL/200/secret-drafts)\n",
        "_private/index.md": "---\nlinks:\n  Bank: URL/200/secret-profile\n---\n[a](URL/200/secret-private)\n",
        "_private/refs.bib": "@misc{p, title = {P}, author = {Okafor, Ada}, url = {URL/200/secret-paper}}",
        "README.md": "[a](URL/200/secret-readme)",
        "refs.bib": """
            @misc{a, title = {A}, author = {Okafor, Ada}, year = 2024, url = {URL/200/paper},
              file = {URL/200/secret-file}, annote = {URL/200/secret-annote},
              % code = {URL/200/secret-field},
            }
            @misc{b, title = {B}, hidden = {true}, url = {URL/200/secret-hidden-paper}}
            % @misc{c, title = {C}, url = {URL/200/secret-commented-paper}}
            """,
    }
    check(
        files,
        'html_baseurl = "URL/200/site/"\nscholarfolio_repository = "https://example.org/a/b"\n',
    )
    assert sorted(server.paths) == ["/200/paper", "/200/shown"]


def test_a_refusal_is_a_note_and_no_failure(check):
    words = "401 403 429 999 wall 500 503 slow drop loop 400"
    refusals = [f"URL/{word}" for word in words.split()]
    fine = ["URL/200", "URL/no-head", "URL/to/200", "URL/200#made-by-a-script"]
    status, lines = check(page(*refusals, *fine), "linkcheck_timeout = 1\n")
    assert (status, lines[-1]) == (0, "No problems.")
    assert doubtful(lines) == [f"links.md:{n}: {address}" for n, address in enumerate(refusals, 3)]


def test_other_ways_of_being_dead(check, closed):
    addresses = ["URL/410", "URL/to/404", "URL/soon", f"{closed}/a", "http://127.0.0.1:99999/"]
    status, lines = check(page(*addresses))
    assert (status, dead(lines)) == (1, [f"links.md:{n}: {a}" for n, a in enumerate(addresses, 3)])


def test_a_malformed_address_is_dead_and_no_traceback(check, monkeypatch):
    names_resolve(monkeypatch)
    addresses = ["http://[tides/", "http://.example.org/", "http://a..example.org/", "http://*/"]
    links = "".join(f'<a href="{address}">a</a>\n' for address in ("URL/200", *addresses))
    _, lines = check({"links.md": f"# Links\n\n{links}"})
    assert dead(lines) == [f"links.md:{n}: {address}" for n, address in enumerate(addresses, 4)]


def names_resolve(monkeypatch, *known):
    """Let these hosts' names stand for loopback, and no other name be known."""
    real = socket.getaddrinfo

    def look_up(host, *args):
        if host not in (*known, "127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "not known")
        return real("127.0.0.1", *args)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.mark.parametrize("is_online", [True, False])
def test_an_unknown_host_is_dead_only_if_another_answers(check, server, monkeypatch, is_online):
    names_resolve(monkeypatch, *["up.example.org"] * is_online)
    gone = [f"http://gone{n}.example.org/{m}" for n in range(2) for m in range(8)]
    status, lines = check(page(f"http://up.example.org:{server.server_port}/200", "URL/200", *gone))
    notes = [line for line in lines if line.startswith("Note")]
    offline = "Note: 17 addresses were not checked, since no host answered; is the network connection down?"
    assert (status, len(dead(lines)), notes) == ((1, 16, []) if is_online else (0, 0, [offline]))


def test_a_host_gets_two_connections_and_is_left_alone_when_it_asks(check, server):
    server.delay = 0.01
    with ExitStack() as stack:
        strict = stack.enter_context(Server())
        many = [f"{url}/{n}" for url in ("URL/200", f"{strict.url}/429") for n in range(40)]
        status, lines = check(page(*many))
    assert (status, len(server.paths)) == (0, 40)
    assert server.most_busy <= 2
    assert len(strict.paths) <= 6
    assert doubtful(lines) == [f"links.md:43: {strict.url}/429/0 and 39 more at that host"]


def test_sphinxs_settings_are_honoured(check, server):
    settings = """
linkcheck_ignore = [r".*/ignored"]
linkcheck_exclude_documents = ["old"]
linkcheck_anchors = True
linkcheck_allow_unauthorized = True
linkcheck_request_headers = {"*": {"X-Tide": "high"}}
linkcheck_auth = [
    ("URL/200#absent", ("ada", "tides")),
]
"""
    links = page("URL/200#absent", "URL/200#here", "URL/404/ignored", "URL/401")
    _, lines = check({**links, "old.md": "# Old\n\n<URL/404/old>\n"}, settings)
    assert (dead(lines), doubtful(lines)) == (["links.md:3: URL/200#absent"], [])
    assert sorted(server.paths) == ["/200", "/200", "/401"]
    assert {headers["X-Tide"] for _, headers in server.asked} == {"high"}
    assert sum("Authorization" in headers for _, headers in server.asked) == 1


@pytest.mark.parametrize(
    "setting",
    ['ignore = ["(a"]', 'ignore = "a"', 'auth = ["SECRET"]', "retries = 0", 'timeout = "5"'],
)
def test_a_wrong_setting_is_named_at_its_line(check, server, setting):
    status, lines = check(page("URL/200"), f"linkcheck_{setting}\n")
    start = f"conf.py:7: no link was checked, since linkcheck_{setting.split()[0]} must"
    assert (status, server.paths) == (1, [])
    assert any(line.startswith(start) for line in lines)
    assert "SECRET" not in "".join(lines)


def test_no_secret_is_printed_and_no_login_of_this_computer_is_sent(
    check, server, tmp_path, monkeypatch
):
    (netrc := tmp_path / ".netrc").write_text("default login ada password SECRET\n")
    monkeypatch.setenv("NETRC", str(netrc))
    with_login = server.url.replace("//", "//ada:SECRET@")
    _, lines = check(
        page(f"{with_login}/404", "URL/to/404?id=1&access_token=SECRET", "URL/403?pwd=SECRET")
    )
    assert (len(dead(lines)), len(doubtful(lines))) == (2, 1)
    assert "SECRET" not in "".join(lines)
    assert not any("Authorization" in headers for _, headers in server.asked)


def test_a_plain_check_asks_for_nothing(tmp_path, server):
    write_files(
        tmp_path,
        {"conf.py": CONF.format(url=server.url), "index.md": f"{PROFILE}<{server.url}/404>"},
    )
    assert (run_cli("check", cwd=tmp_path).returncode, server.paths) == (0, [])
