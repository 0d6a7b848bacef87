"""A small fictional lab that many tests start from."""

import io

from PIL import Image

ADA = "---\nname: Ada Okafor\n---\n"
LI = "---\nname: Li Wen\n---\n"
BIB = """
@article{shared,
  author = {Okafor, Ada and Wen, Li and Pellow, Dana},
  author+an = {1=equal; 2=equal,corresponding},
  title = {Tides Together}, journal = {Tide Notes}, volume = {3}, pages = {10--19},
  date = {2024-05-12}, doi = {10.5555/tides}, keywords = {sea, teams}, selected = {true},
  abstract = {Two people watch the water.}
}
@inproceedings{ada, author = {Okafor, A.}, title = {Tides Alone}, booktitle = {Shore}, year = 2021}
@misc{li, author = {Li Wen}, title = {Ebb}, year = 2023, eprint = {2301.99999}, archivePrefix = {arXiv}}
"""
#: The same papers for a site of Ada Okafor alone.
OWN_BIB = BIB.replace("title = {Ebb},", "title = {Ebb}, people = {ada-okafor},")
LAB = {
    "index.md": "# Tide Lab\n",
    "people/ada-okafor/index.md": ADA,
    "people/li-wen/index.md": LI,
    "refs.bib": BIB,
}


def many_papers(count):
    return "".join(
        f"@article{{p{n}, author = {{Ada Okafor}}, title = {{Study number{n}x}}, journal = {{J}},"
        f" year = {{{2025 - n * 20 // count}}}, keywords = {{{'odd' if n % 2 else 'even'}}}}}\n"
        for n in range(count)
    )


def picture(colour="teal", size=(320, 180)):
    Image.new("RGB", size, colour).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


LANDING = {
    "index.md": """
        ---
        downloads: pdf
        ---
        # Tide Lab

        :::{hero} Small *waves*
        :image: white.png

        We measure ripples.

        [People](#people) · [More](untitled.md)
        :::

        ::::{band} Nothing yet
        :::{posts}
        :::
        ::::

        ::::{band} People
        :tone: tint

        :::{people}
        :layout: portraits
        :::

        [Ada](people/ada/index.md) leads.
        ::::

        ::::{band} Papers
        :tone: accent

        :::{publications}
        :layout: showcase
        :group-by: none
        :::

        Ask for `data`.

        [Write](mailto:a@example.org)
        ::::

        ::::{band} Work
        :::{projects}
        :::
        ::::

        ::::{band} Photos
        :image: white.png

        :::{gallery} photos
        Words among pictures.

        ![](photos/z.png) The *last* day
        :::
        ::::

        :::{logos}
        [![](white.png)](https://example.org)
        :::

        :::{video} https://youtu.be/abcdefghijk
        :title: A talk
        :::
        """,
    "untitled.md": ":::{hero} Only a headline\n:::\n\n# A section\n\n:::{band} B\nUnder a heading.\n:::\n",
    "labelled.md": """
        ---
        title: Label
        ---
        :::{hero} A headline
        Words.
        :::

        :::{publications}
        :layout: compact
        :::

        :::{projects}
        :layout: list
        :::
        """,
    "no-headline.md": "# Typed\n\n:::{hero}\nWords.\n:::\n\n:::{projects}\n:::\n",
    "hidden.md": """
        :::::{only} cv
        :::{hero} Secret headline
        :image: secret.png
        :::

        ::::{band} Secret band
        Secret words.
        ::::
        :::::
        """,
    "videos.md": """
        # Videos

        :::{video} https://www.youtube.com/watch?app=desktop&v=abcdefghijk&t=1m30s
        :::

        :::{video} youtube.com/shorts/abc-efg_ijk
        :image: white.png
        :::

        :::{video} https://vimeo.com/123/0a1b
        :::

        :::{video} my film.mp4
        A caption.
        :::
        """,
    "people/ada/index.md": "---\nname: Ada Okafor\n---\n:::{hero} Ada's waves\nI am Ada.\n:::\n",
    "refs.bib": "@article{a, title={A}, author={Okafor, Ada}, year=2024, selected={true}}\n"
    "@article{b, title={B}, author={Okafor, Ada}, year=2023}\n",
    "papers/a.md": "---\nsummary: In short.\nimage: ../white.png\n---\n",
    **{f"projects/{n}.md": f"---\ntitle: {n.upper()}\nimage: ../white.png\n---\n" for n in "abc"},
    **dict.fromkeys(("white.png", "secret.png"), picture("white")),
    **{
        f"photos/{name}.png": picture()
        for name in ("10-retreat-2024", "2-summer_school", "IMG_0412", "z", ".secret")
    },
    "my film.mp4": b"",
}


#: Polish, Turkish, Vietnamese, Greek and Russian.
MANY_ALPHABETS = (
    "Zażółć gęślą jaźń, Łukasz. Pijamalı hasta yağız şoföre çabucak güvendi, İpek. "
    "Nguyễn Thị Hường, Trần Đức Việt, Phạm Ngọc Ánh, Lê Hữu Phước, Đặng Quốc Bảo. "
    "Ξεσκεπάζω την ψυχοφθόρα βδελυγμία. Съешь же ещё этих мягких французских булок, да выпей чаю."
)
