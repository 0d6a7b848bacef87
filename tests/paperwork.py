"""A fictional lab with dated facts, for the tests of lists, documents and export."""

BIB = r"""
@article{a25, author={Okafor, Ada and Wen, Li and Pellow, Dana Q.}, title={Tides of \emph{Salix} at $x^2$},
  journal={Tide Notes}, volume=3, pages={10--19}, date={2025-05-12}, doi={10.5555/a25}, author+an={1=equal}}
@inproceedings{b25, author={Wen, Li and Pellow, D. and Moss, Jo and others}, title={Ebb & Flow}, booktitle={Shore}, year=2025}
@article{c24, author={Okafor, A. and Orrin, Kit and Pellow, Dana and Moss, J. and {Tide Consortium}}, title={Neap}, journal={Tide Notes}, date={2024-02}}
@book{d19, author={Okafor, Ada and Orrin, Kit and Ames, Old}, title={Brine}, publisher={Salt Press}, year=2019}
@misc{never, author={Okafor, Ada and Lost, Una}, title={Undated Musings}}
@article{soon, author={Okafor, Ada and Moss, Jay and {=Cmd, Evil}}, title={Soon}, journal={Tide Notes}, year={in press}}
"""
CV = """
# CV

## Positions

::::{position} Professor
:at: Example University
:when: 2018 - present

Runs the lab.

:::{course} Tides 101
:when: Fall 2025
:::
:::{course} Tides 001
:when: 2019
:::
::::

## Other things

:::{talk} Spring keynote
:when: 3 March 2025
:tags: invited
:::
:::{talk} Gap years
:when: 2023, 2026
:::
:::{talk} Dateless chat
:::
:::{grant} Big Wave
:when: 2024 - 2027
:people: noor
:::
:::{mentoring} Dana Pellow, PhD student
:when: until 2021
:::
"""
LAB = {
    "index.md": "# Tide Lab\n",
    "refs.bib": BIB,
    "people/ada/index.md": "---\nname: Ada Okafor\nrole: Professor\njoined: 2020\n---\n",
    "people/ada/cv.md": CV,
    "people/li/index.md": "---\nname: Li Wen\ngroup: Students\naffiliation: Example University\njoined: Sep 2025\n---\n",
    "people/kit.md": "---\nname: Kit Orrin\ngroup: Students\njoined: 2020\nuntil: 2024\n---\n",
    "people/noor.md": "---\nname: Noor Vale\ngroup: none\naffiliation: Example Labs\n---\n",
}
#: 1 June 2026
TODAY = "1780272000"
