"""Real researchers' files, dropped into a personal site as they are."""

import csv
import json
import re

from support import CONF, build, corpus, write_files

RESIDUE = re.compile(r"\\[A-Za-z\"'`^~&%_]|[{}]|&\w+;|</?[a-z]+>|, ,|\(\)|,$")


def test_every_real_entry_is_shown_without_residue(tmp_path):
    folder, shown = corpus("bib-real"), 0
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    for row in rows:
        root = tmp_path / row["file"]
        write_files(root, {"conf.py": CONF, "index.md": f"---\nname: {row['owner']}\n---\n"})
        (root / "refs.bib").symlink_to(folder / row["file"])
        site = build(root)
        lines = site.texts("index.html", ".sf-paper-title, .sf-authors, .sf-venue")
        assert [line for line in lines if RESIDUE.search(line)] == []
        count = len(site.page("index.html").select(".sf-paper"))
        # These two are a project's lists, with papers by other members alone.
        others = {"oa-datenpraxis.bib": 13, "oa-datenpraxis-prior.bib": 5}.get(row["file"], 0)
        assert sum("no author named like" in problem for problem in site.problems) == others
        count += others
        assert count == int(row["entries"]) == len(json.loads(site.read("publications.json")))
        assert all(problem.startswith("refs.bib:") for problem in site.problems), site.problems
        shown += count
    assert shown == 675
