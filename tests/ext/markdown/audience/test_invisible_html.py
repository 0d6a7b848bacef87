"""What raw HTML makes invisible stays in its page, and is in nothing that is made from the page."""

import io
import re

from marked_words import marked
from PIL import Image
from support import CONF

#: Words that start with "zqno" are invisible in a browser, and those with "zqyes" are seen.
WAYS = """\
<p hidden>zqnolead</p>

<div style="DISPLAY : none">

zqnomarkdown *zqnoemphasis*

- zqnoitem <b>zqnobold</b>

```
zqnocode
```

<div>zqnoinner</div>

## zqnoheading

zqnounder $x$

</div>

zqyesfirst <span hidden>zqnospan *zqnostress*</span> zqyesbeside <span hidden>zqnoopen

zqyesnext <br hidden> zqyesvoid <i class="a hidden b" aria-hidden="true">zqyesclass</i>

<table hidden><tr><td>zqnocell</td></tr></table>

<div>zqyesbefore <span style="color: red; visibility: hidden">zqnoin</span> zqyesafter</div>

<section HIDDEN><section>zqnonested</section>zqnostill</section>

<div><span hidden>zqnounclosed</div>

zqyesclosed

<p hidden>zqnoimplied<p>zqyessibling</p>

<p hidden>zqnoblock

zqyesparagraph

<p hidden>zqnolast<details open>zqyesdetails</details>
"""


def words(mark):
    return set(re.findall(rf"{mark}[a-z]+", WAYS))


def test_invisible_text_is_in_its_page_alone(make_site):
    site = make_site(
        {
            "conf.py": f'{CONF}html_baseurl = "https://example.org/"',
            "index.md": "---\nname: Ada Okafor\n---\n:::{posts}\n:::\n",
            "posts/a.md": f"---\ndate: 2020-01-01\ndownloads: [pdf, docx]\n---\n# A\n\n{WAYS}",
        }
    )
    assert site.problems == []
    assert marked(site.out, "zqno") == {"posts/a.html": words("zqno")}
    assert "zqno" not in str(site.page("posts/a.html").head)
    seen = marked(site.out, "zqyes")
    assert seen["posts/a.pdf"] == seen["posts/a.docx"] == seen["feed.xml"] == words("zqyes")
    searched = [found for name, found in seen.items() if name.startswith("_search/")]
    assert set().union(*searched) == words("zqyes")
    assert "zqyesfirst" in seen["feed.xml"] & seen["index.html"]


def test_an_entry_keeps_its_invisible_text_out_of_the_feed_and_the_cv(make_site):
    news = ":::{talk} Waves\n:when: 2020\n\nzqyes <span hidden>zqno</span>\n:::\n"
    home = f"---\nname: Ada Okafor\n---\n{news}\n{news.replace('talk', 'news')}"
    site = make_site({"conf.py": f'{CONF}html_baseurl = "https://example.org/"', "index.md": home})
    assert marked(site.out, "zqno").keys() == {"index.html"}
    assert marked(site.out, "zqyes").keys() >= {"cv.pdf", "feed.xml"}


def test_an_invisible_entry_stays_in_its_page_for_a_script_to_reveal(make_site):
    talk = ":::{talk} zqno\n:when: 2020\n:slides: a.txt\n\nzqnobody[^1]\n:::"
    card = ":::{paper} k\nzqnocard\n:::"
    site = make_site(
        {
            "conf.py": f'{CONF}html_baseurl = "https://example.org/"',
            "index.md": "---\nname: Ada Okafor\n---\n:::{entries} talk\n:::\n",
            "cv.md": f"# CV\n\n<div hidden>\n\n{talk}\n{card}\n\n</div>\n\nSeen.\n\n[^1]: zqnonote",
            "refs.bib": "@misc{k, title={Tides}, author={Ada Okafor}, year=2020}",
            "a.txt": "slides",
        }
    )
    assert site.problems == [] and site.dead_links() == []
    assert marked(site.out, "zqno") == {"cv.html": {"zqno", "zqnobody", "zqnocard", "zqnonote"}}
    assert "zqnonote" in site.texts("cv.html", "[hidden]")[-1]


def test_a_missing_file_after_invisible_html_is_reported_at_its_line(make_site):
    home = '# Home\n\n<div>\n<p hidden>\na\n</p>\n<img src="gone.png">\n</div>\n'
    [problem] = make_site({"index.md": home}).problems
    assert problem.startswith("index.md:7:")


def test_a_heading_may_hold_invisible_words(make_site):
    home = "# Home\n\n## Tides <span hidden>zqno</span>\n\nEbb.\n\n## Kelp\n"
    site = make_site({"index.md": home})
    assert site.problems == [] and marked(site.out, "zqno").keys() == {"index.html"}
    assert "Tides <span hidden>zqno</span>" in site.read("index.html")


def test_an_invisible_picture_stays_invisible(make_site):
    Image.new("RGB", (900, 600)).save(picture := io.BytesIO(), "PNG")
    home = '# Home\n\n<img src="a.png" hidden>\n\nA <img src="a.png" style="display:none">.\n'
    site = make_site({"index.md": home, "a.png": picture.getvalue()})
    first, second = site.page("index.html").select("article img")
    assert first.has_attr("hidden") and second["style"] == "display:none"
    assert site.problems == [] and site.dead_links() == []


def test_the_contents_have_only_the_words_that_headings_show(make_site):
    home = (
        "# Home\n\n<div hidden>\n\n## zqno\n\n</div>\n\n"
        "## H<sub>2</sub>O\n\n## Tides <span hidden>zqno</span>\n\n## *Kelp*\n"
    )
    site = make_site({"index.md": home})
    assert site.texts("index.html", ".toc-tree a") == ["H2O", "Tides", "Kelp"]
