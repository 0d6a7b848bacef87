"""Each format's site uses every name of that format, and the commands still have their flags."""

import re
import tomllib
from collections import defaultdict

import pytest
import yaml
from release.reading import FORMATS
from support import run_cli

NAMES = {folder: tomllib.loads((folder / "names.toml").read_text("utf-8")) for folder in FORMATS}
COMMANDS = [pair for names in NAMES.values() for pair in names["commands"].items()]
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def pages_of(folder):
    site = folder / "site"
    return {p.relative_to(site).as_posix(): p.read_text("utf-8") for p in site.rglob("*.md")}


def unused(names, used):
    return set(names.split()) - set(used)


def found(pattern, path):
    return re.findall(pattern, path.read_text("utf-8"), re.MULTILINE)


@each_format
def test_every_directive_option_and_role_is_used(folder):
    names, text, options = NAMES[folder], "\n".join(pages_of(folder).values()), defaultdict(set)
    for name, lines in re.findall(r"^[:`]{3,}\{([\w-]+)\}.*\n((?::[\w-]+:.*\n)*)", text, re.M):
        options[name].update(re.findall(r"^:([\w-]+):", lines, re.M))
    assert not unused(f"{names.get('entry_kinds', '')} {' '.join(names['directives'])}", options)
    for name, released in names["directives"].items():
        assert not unused(released, options[name]), name
    kinds = " ".join(each.get("entry_kinds", "") for each in NAMES.values()).split()
    assert not unused(names["entry_options"], [name for kind in kinds for name in options[kind]])
    assert not unused(names["roles"], re.findall(r"\{([\w:]+)\}`", text))


@each_format
def test_every_key_of_front_matter_is_used(folder):
    keys, services = defaultdict(set), set()
    for name, text in pages_of(folder).items():
        matter = yaml.safe_load(text.split("---\n")[1]) if text.startswith("---\n") else {}
        keys["any_page"].update(matter)
        if "name" in matter:
            keys["person"].update(matter)
            services.update(matter.get("links", ()))
        elif re.search("(projects|posts)/", name):
            keys["project_or_post"].update(matter)
    for kind, released in NAMES[folder]["front_matter"].items():
        assert not unused(released, keys[kind]), kind
    assert not unused(NAMES[folder].get("services", ""), services)


@each_format
def test_every_setting_bib_field_and_file_is_used(folder):
    names, site = NAMES[folder], folder / "site"
    assert not unused(names["settings"], found(r"^scholarfolio_(\w+) =", site / "conf.py"))
    assert not unused(names["sphinx_settings"], found(r"^(\w+) =", site / "conf.py"))
    assert not unused(names["bib_fields"], found(r",\s+([\w+]+) += ", site / "refs.bib"))
    files = (path.relative_to(site).as_posix() for path in site.rglob("*"))
    assert not unused(names.get("files", ""), files)


@each_format
def test_the_template_reads_every_field(folder):
    template = (folder / "site/cv.typ").read_text("utf-8")
    listed = re.findall(r"\w+", " ".join(re.findall(r"values\(cv,(.*)\)", template)))
    assert not unused(NAMES[folder]["cv_fields"], listed + re.findall(r"\bcv\.(\w+)", template))


def test_the_template_meets_every_node():
    folder = next(iter(FORMATS))
    nodes = NAMES[folder]["cv_nodes"]
    printed = " ".join((folder / "recorded/html/words/cv.pdf.txt").read_text("utf-8").split())
    assert not unused(" ".join(nodes), re.findall(r"node (\w+)", printed))
    for node, fields in nodes.items():
        shown = re.findall(r"(\w+)=", printed.partition(f"node {node} ")[2])
        assert not unused(fields, shown), node


@pytest.mark.parametrize(("command", "words"), COMMANDS)
def test_a_command_keeps_its_flags(command, words, tmp_path):
    result = run_cli(*command.split(), "--help", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    # An example may name a flag that is gone.
    described = re.sub(r"(?m)^\s+scholarfolio .*", "", result.stdout)
    assert not unused(words, re.findall(r"[\w-]+", described))
