from html import escape

from hypothesis import given
from hypothesis import strategies as st

from scholarfolio.content.reading.site_files.addresses import addresses_in, change_addresses

PIECES = ["<a", "<img", "<style>", "</style>", "<!--", "-->", "<![", ">", "/>", " src=", " srcset="]
PIECES += [" style=", "url(", ")", '"', "'", "a.png", " ", "\n", "\r", ",", "&amp;", "#", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_html_whose_addresses_are_left_keeps_every_byte(html):
    assert change_addresses(html, lambda address: "") == html


@given(st.text("ab &\"'<>é%", min_size=1).map(lambda name: f"x{name}.png"), st.text("a\n\ré "))
def test_an_address_is_replaced_wherever_it_stands(name, around):
    html = f'{around}<img alt="{escape(name)}" src="{escape(name)}">{around}'
    assert [(a.typed, a.line) for a in addresses_in(html)] == [(name, around.count("\n"))]
    changed = change_addresses(html, lambda address: f"../{address.typed}")
    assert changed == html.replace('src="', 'src="../')
