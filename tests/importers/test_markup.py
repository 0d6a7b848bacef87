"""Old text in, MyST out, one construct at a time."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.importers.markup import myst
from scholarfolio.importers.markup.converter import MarkupConverter
from scholarfolio.importers.markup.jekyll_tags import JekyllTags
from scholarfolio.importers.markup.shortcodes import Shortcodes
from scholarfolio.importers.old.data_files import OldFields, OldPage
from scholarfolio.importers.old.loading import DataError, load_data
from scholarfolio.importers.old.site import OldSite

DIALECTS = {
    "jekyll": JekyllTags({"baseurl": "", "title": "Ada's site"}),
    "hugo": Shortcodes(lambda slug: "Ada Okafor", lambda album, folder: []),
}


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")

    def run(text, dialect="jekyll"):
        old = OldSite(folder)
        return MarkupConverter(DIALECTS[dialect]).block(
            text, OldPage("a.md", OldFields(old, "a.md"))
        ), old.notes

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[a]({{ '/x.pdf' | relative_url }})", "[a](/x.pdf)"),
        ('[a]({{ "/x.pdf" | prepend: site.baseurl }}){:target="_blank"}', "[a](/x.pdf)"),
        ("{{ site.title }}", "Ada's site"),
        ("{% if site.nothing %}a{% elsif site.title %}b{% else %}c{% endif %}", "b"),
        ("{% raw %}{{ kept }}{% endraw %}", "{{ kept }}"),
        (
            "{% highlight python linenos %}\nx = {1: 2}\n{% endhighlight %}",
            "```python\nx = {1: 2}\n```",
        ),
        ("{% details Why %}\nBecause.\n{% enddetails %}", ":::{dropdown} Why\nBecause.\n:::"),
        (
            '{% include figure.liquid path="a.png" caption="A <b>plot</b>" alt="Dots" %}',
            ":::{figure} /a.png\n:alt: Dots\n\nA **plot**\n:::",
        ),
        (
            '{% include video.liquid path="https://www.youtube.com/embed/abcdefghijk" %}',
            "[Video](https://youtu.be/abcdefghijk)",
        ),
        ("Careful.\n{: .notice--warning}", ":::{warning}\nCareful.\n:::"),
        ("> ##### TIP\n>\n> Rest.\n{: .block-tip }", ":::{tip}\n**TIP**\n\nRest.\n:::"),
        ("* TOC\n{:toc}\n\nText", "Text"),
        ('![a](a.png){: width="200px" .left}', "![a](a.png){width=200px}"),
        ("So $$a_1$$ and \\\\(2^n\\\\) cost $5 or $6.", "So $a_1$ and {math}`2^n` cost $5 or $6."),
        ("So $2^n*a*b$ and $3<b>c$.", "So $2^n*a*b$ and $3<b>c$."),
        ("Then\n$$x^{{2}} < y$$\nholds.", "Then\n\n$$\nx^{{2}} < y\n$$\n\nholds."),
        ("A\n===\n\n#### B\n\nC\n===", "## A\n\n### B\n\n## C"),
        ("---\n\nText\n\n---\n\n## A\n\n***", "Text\n\n## A"),
        ("a<br/>b  \nc<br>\n\nd", "a\\\nb\\\nc\n\nd"),
        ("- a<br>b\n- c<br>\n- d", "- a\\\n  b\n- c\n- d"),
        ("H<sub>2</sub>O, List<T> and a < b", "H<sub>2</sub>O, List\\<T> and a < b"),
        ('<a href="/a b.pdf"><i class="fa"></i> CV</a>', "[CV](</a b.pdf>)"),
        (
            "<table><tr><th>A</th></tr><tr><td><b>1</b></td></tr></table>",
            "| A |\n| --- |\n| **1** |",
        ),
        ('<div markdown="1">\n    *a*\n\n    - b\n</div>', "*a*\n\n- b"),
        ("[a][1] and [b]\n\n[1]: /x\n[b]: /y", "[a](/x) and [b](/y)"),
        ("See https://example.org/a_b.", "See <https://example.org/a_b>."),
        ("50\n% of all, at 10:30:00 &amp; later", "50\n\\% of all, at 10:30:00 & later"),
        ("`<b>{{ x }}</b>`\n\n    <i>code</i>", "`<b>{{ x }}</b>`\n\n```\n<i>code</i>\n```"),
        (
            "1. a\n\n   ```sh\n   ls <b>\n\n   cd\n   ```\n2. b",
            "1. a\n\n   ```sh\n   ls <b>\n\n   cd\n   ```\n2. b",
        ),
        (
            "<table><tr><td><img src=a.png></td><td><b>A</b></td></tr></table>",
            "![](a.png)\n\n**A**",
        ),
        ("  * a\n  * b", "* a\n* b"),
        ("| a | b |\n| c | d |", "| | |\n|---|---|\n| a | b |\n| c | d |"),
        (
            "| A | B |\n|:-|-:|\n| a | b |\n|=====|\n| c | d |",
            "| A | B |\n|:-|-:|\n| a | b |\n| c | d |",
        ),
        ("```{r setup}\nx\n```", "```r\nx\n```"),
    ],
)
def test_jekyll(convert, old, new):
    assert convert(old) == (new, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "{{% callout warning %}}\nMind *this*.\n{{% /callout %}}",
            ":::{warning}\nMind *this*.\n:::",
        ),
        (
            '{{< spoiler text="More" >}}\n{{% callout note %}}a{{% /callout %}}\n{{< /spoiler >}}',
            "::::{dropdown} More\n\n:::{note}\na\n:::\n::::",
        ),
        ("> [!NOTE] Title\n> Body", ":::{admonition} Title\n:class: note\n\nBody\n:::"),
        ("{{< youtube abcdefghijk >}}", "[Video](https://youtu.be/abcdefghijk)"),
        (
            '{{< button url="/a/" text="Go" />}} by {{< mention "admin" >}}',
            "[Go](/a/) by Ada Okafor",
        ),
        ("{{< math >}}$x_1${{< /math >}} {{< icon name=star >}}", "$x_1$"),
        ("`{{</* toc */>}}`", "`{{< toc >}}`"),
        ('Text\n{style="text-align: justify;"}\n\n<!--more-->\n\n## A {#a}', "Text\n\n## A"),
    ],
)
def test_hugo(convert, old, new):
    assert convert(old, "hugo") == (new, [])


@pytest.mark.parametrize(
    ("dialect", "old"),
    [
        ("jekyll", "{% include carousel.html %}"),
        ("jekyll", "{{ site.time | shuffle }}"),
        ("jekyll", "{% for x in unknown %}{{ x }}{% endfor %}"),
        ("jekyll", '<script src="https://example.org/a.js">run()</script>'),
        ("hugo", "{{< carousel >}}"),
    ],
)
def test_what_cannot_be_converted_is_reported_and_not_shown(convert, dialect, old):
    text, notes = convert(f"Before.\n\n{old}\n\nAfter.", dialect)
    assert text == "Before.\n\nAfter."
    assert [note.fate.name for note in notes] == ["LOST"]


PIECES = st.sampled_from(
    [
        *'{% %} {{ }} {{< >}} {: } $ $$ ` ``` < > [ ] ( ) ! \\ | " = # - * : /'.split(),  # noqa: SIM905
        *"<div> </div> <p> </p> <b> </b> <br> <img> <a> </a> <table> <td> <!-- -->".split(),  # noqa: SIM905
        *"if for in endif endfor assign include figure callout site.title raw quote word".split(),  # noqa: SIM905
        *(" ", " ", "\n", "\n\n", "    "),
    ]
)


@given(st.lists(PIECES, max_size=30).map("".join), st.sampled_from(list(DIALECTS)))
def test_any_text_converts_and_shows_none_of_our_markers(convert, text, dialect):
    converted, _ = convert(f"First words.\n\n{text}", dialect)
    assert converted.startswith("First words.")
    assert not re.search("[\ufdd0-\ufdd2\0]|<break>", converted)


@pytest.mark.parametrize("dialect", DIALECTS)
@given(text=st.text("aZé林1 ,.'’-", max_size=12))
def test_plain_words_skip_only_steps_that_would_not_change_them(convert, dialect, text):
    text = " ".join(f"x{text}".split())
    assert myst.ONLY_WORDS.fullmatch(text)
    assert convert(text, dialect) == (text, [])


def test_deeply_nested_yaml_is_a_mistake_and_no_crash():
    with pytest.raises(DataError):
        load_data("[" * 200_000 + "]" * 200_000, ".yml")
