"""Users' text stays text, and no field reaches outside the site or the output."""

import json
from xml.etree import ElementTree

from samples import ADA

EVIL = """</script><img src=x onerror=alert(1)>"'&"""


def test_text_stays_text_everywhere(make_site):
    quoted = json.dumps(EVIL)
    keys = ("name", "native_name", "role", "affiliation", "group", "email", "now", "summary")
    profile = "".join(f"{key}: {quoted}\n" for key in keys)
    value = r"\textless img src=x onerror=alert(1)\textgreater{} $\text{<img src=x onerror=y>}$ \&"
    fields = (
        "title",
        "author",
        "journal",
        "abstract",
        "abbr",
        "note",
        "award",
        "category",
        "keywords",
    )
    options = "".join(
        f":{name}: {EVIL}\n" for name in ("at", "where", "when", "role", "amount", "note")
    )
    site = make_site(
        {
            "index.md": f'---\n{profile}interests: [{quoted}]\nlinks:\n  {quoted}: https://example.org/"x\n---\n'
            f":::{{news}} {EVIL}\n{options}\n$\\href{{javascript:x}}{{y}}$\n:::\n:::{{people}}\n:::\n:::{{posts}}\n:::\n"
            ":::{publications}\n:group-by: type\n:::",
            "posts/p.md": f"---\ntitle: {quoted}\ntags: [{quoted}]\nsummary: {quoted}\n---\n",
            "refs.bib": "".join(
                f"@article{{k{n}, " + ", ".join(f"{name} = {{{value}}}" for name in fields) + "}\n"
                for n in range(10)
            ),
        },
        html_baseurl="https://example.org/",
        scholarfolio_footer=f"{EVIL} [x](javascript:alert(1))",
    )
    for path in site.out.rglob("*.html"):
        page = site.page(path)
        assert page.select("img, [onerror], [href^=javascript]") == [], path
        for script in page.select('script[type="application/ld+json"]'):
            assert "<img" in json.dumps(json.loads(script.text))
    assert EVIL in site.texts("index.html", "h1")[0]
    assert site.texts("index.html", ".sf-entry-title") == [EVIL]
    titles = ElementTree.fromstring(site.read("feed.xml")).iterfind(".//{*}entry/{*}title")
    assert EVIL in [title.text for title in titles]


def test_only_web_and_mail_addresses_become_links(make_site):
    site = make_site(
        {
            "index.md": """
                ---
                name: Ada Okafor
                links:
                  a: JavaScript:alert(1)
                  b: //example.org/x
                ---
                :::{talk} T
                :url: data:text/html,x
                :links: [f](ftp://example.org/x) [j](javascript:alert(1))
                :::
            """,
            "refs.bib": "@misc{k, title={T}, code={vbscript:x}, url={file:///etc/passwd}}",
        }
    )
    schemes = {
        a["href"].partition(":")[0] for a in site.page("index.html").select('main a[href*=":"]')
    }
    assert schemes == set()
    places = {problem.partition(": ")[0] for problem in site.problems}
    assert places == {"index.md:4", "index.md:5", "index.md:8", "index.md:9", "refs.bib:1"}


def test_nothing_outside_the_site_is_published_or_written(make_site, tmp_path):
    secret = tmp_path / "secret.png"
    secret.write_text("TOP SECRET")
    (tmp_path / "site/files").mkdir(parents=True)
    (tmp_path / "site/files/link.png").symlink_to(secret)
    site = make_site(
        {
            ".env": "TOP SECRET",
            "index.md": f"""
                ---
                name: Ada Okafor
                photo: ../secret.png
                redirect_from: [../../../escaped, /a/%2e%2e/%2e%2e/escaped.html]
                ---
                :::{{talk}} T
                :slides: ../secret.png
                :poster: {secret}
                :video: files/link.png
                :code: .env
                :links: [a](../secret.png) ![b](../secret.png)
                :note: {{download}}`../secret.png`
                :::
            """,
            "refs.bib": "@misc{../../../escaped, title={T}, pdf={../secret.png}, preview={files/link.png}}",
        },
        scholarfolio_files=["files", "..", "."],
    )
    assert [
        path
        for path in site.out.rglob("*")
        if path.is_file() and b"TOP SECRET" in path.read_bytes()
    ] == []
    assert [path.parent.name for path in tmp_path.rglob("escaped*")] == ["papers"]
    assert len({problem.partition(": ")[0] for problem in site.problems}) >= 10


def test_a_linked_file_cannot_replace_a_page(make_site):
    site = make_site(
        {"index.md": f"{ADA}:::{{talk}} T\n:url: index.html\n:::", "index.html": "mine"}
    )
    assert "would replace a page" in site.problems[0]
    assert "Ada Okafor" in site.text("index.html")
