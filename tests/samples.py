"""A small fictional lab that many tests start from."""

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
