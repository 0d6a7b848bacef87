"""Times the commands that keep a site up, against a cold build of the same site."""

import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

import yaml

from benchmark.lab import Lab
from benchmark.sites import SPHINX_BUILD, Ours
from benchmark.timing import SCHOLARFOLIO, print_shares, seconds
from scholarfolio.starter import site_files
from scholarfolio.starter.tool_files import form_file


def _apply(root: Path, form: str, **answers: str) -> float:
    fields = (each for each in yaml.safe_load(form_file(form))["body"] if "id" in each)
    body = "".join(
        f"### {f['attributes']['label']}\n\n{answers.get(f['id'], '')}\n\n" for f in fields
    )
    (event := root.parent / "event.json").write_text(json.dumps({"issue": {"body": body}}))
    return seconds([*SCHOLARFOLIO, "apply", event], root)


def _one_round(root: Path, lab: Lab, number: int) -> dict[str, float]:
    shutil.rmtree(root / "_build", ignore_errors=True)
    member = lab.members[0].id
    return {
        "cold build": seconds(SPHINX_BUILD, root),
        "`new entry`": seconds([*SCHOLARFOLIO, "new", "entry", "news", lab.text(5)], root),
        "`apply`, BibTeX": _apply(root, "paper", paper=lab.work(f"new{number}").bibtex),
        "`apply`, a talk": _apply(root, "entry", kind="Talk", title=lab.text(5), people=member),
        "`apply`, a new member": _apply(root, "person", name=f"Maren Okonde {number}"),
        "`apply`, a leaver": _apply(root, "leaving", name=member, until=str(2020 + number)),
        "`upgrade`, with its `check`": seconds([*SCHOLARFOLIO, "upgrade", "."], root),
    }


def _times(root: Path, lab: Lab, rounds: int) -> dict[str, float]:
    site = Ours(root, lab)
    for name, data in site_files("Lab", lab=True).items():
        if not (path := site.root / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    runs = [_one_round(root, lab, number) for number in range(rounds)]
    return {name: median(run[name] for run in runs) for name in runs[0]}


def print_upkeep(people: int, papers: int, rounds: int) -> None:
    sizes = ((3, 80), (people, papers))
    with tempfile.TemporaryDirectory() as scratch:
        columns = [
            _times(Path(scratch, str(n)), Lab(*size), rounds) for n, size in enumerate(sizes)
        ]
    headings = (f"{size[0]} people, {size[1]:,} papers" for size in sizes)
    print_shares(dict(zip(headings, columns, strict=True)))
