"""The site uses every released name, and the commands still have their flags."""

import re
import tomllib
from collections import defaultdict

import pytest
import yaml
from release.reading import RECORDED, SITE
from support import run_cli

RELEASED = tomllib.loads((SITE.parent / "released.toml").read_text("utf-8"))
PAGES = {path.relative_to(SITE).as_posix(): path.read_text("utf-8") for path in SITE.rglob("*.md")}


def unused(names, used):
    return set(names.split()) - set(used)


def found(pattern, path):
    return re.findall(pattern, path.read_text("utf-8"), re.MULTILINE)


def test_every_directive_option_and_role_is_used():
    text, options = "\n".join(PAGES.values()), defaultdict(set)
    for name, lines in re.findall(r"^[:`]{3,}\{([\w-]+)\}.*\n((?::[\w-]+:.*\n)*)", text, re.M):
        options[name].update(re.findall(r"^:([\w-]+):", lines, re.M))
    assert not unused(f"{RELEASED['entry_kinds']} {' '.join(RELEASED['directives'])}", options)
    for name, released in RELEASED["directives"].items():
        assert not unused(released, options[name]), name
    on_entries = [option for kind in RELEASED["entry_kinds"].split() for option in options[kind]]
    assert not unused(RELEASED["entry_options"], on_entries)
    assert not unused(RELEASED["roles"], re.findall(r"\{([\w:]+)\}`", text))


def test_every_key_of_front_matter_is_used():
    keys, services = defaultdict(set), set()
    for name, text in PAGES.items():
        matter = yaml.safe_load(text.split("---\n")[1]) if text.startswith("---\n") else {}
        keys["any_page"].update(matter)
        if "name" in matter:
            keys["person"].update(matter)
            services.update(matter.get("links", ()))
        elif re.search("(projects|posts)/", name):
            keys["project_or_post"].update(matter)
    for kind, released in RELEASED["front_matter"].items():
        assert not unused(released, keys[kind]), kind
    assert not unused(RELEASED["services"], services)


def test_every_setting_and_bib_field_is_used():
    assert not unused(RELEASED["settings"], found(r"^scholarfolio_(\w+) =", SITE / "conf.py"))
    assert not unused(RELEASED["sphinx_settings"], found(r"^(\w+) =", SITE / "conf.py"))
    assert not unused(RELEASED["bib_fields"], found(r",\s+([\w+]+) += ", SITE / "refs.bib"))


def test_the_template_reads_every_field_and_meets_every_node():
    template = (SITE / "cv.typ").read_text("utf-8")
    listed = re.findall(r"\w+", " ".join(re.findall(r"values\(cv,(.*)\)", template)))
    assert not unused(RELEASED["cv_fields"], listed + re.findall(r"\bcv\.(\w+)", template))
    printed = " ".join((RECORDED / "html/words/cv.pdf.txt").read_text("utf-8").split())
    assert not unused(" ".join(RELEASED["cv_nodes"]), re.findall(r"node (\w+)", printed))
    for node, fields in RELEASED["cv_nodes"].items():
        assert not unused(fields, re.findall(r"(\w+)=", printed.partition(f"node {node} ")[2])), (
            node
        )


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_command_keeps_its_flags(command, tmp_path):
    result = run_cli(*command.split(), "--help", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    # An example may name a flag that is gone.
    described = re.sub(r"(?m)^\s+scholarfolio .*", "", result.stdout)
    assert not unused(RELEASED["commands"][command], re.findall(r"[\w-]+", described))
