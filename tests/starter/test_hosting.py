import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml
from stand_in_github import git
from support import REPO, only_on_linux, write_files

from scholarfolio import starter

# The stand-ins do what the test's environment tells them, and gh records its calls.
NOX = """
    #!/bin/sh
    if [ "$2" = check ]; then echo "checked"; exit "$CHECK_STATUS"; fi
    if [ -n "$PAPER" ]; then echo "$PAPER" >> refs.bib; echo "$PAPER" > state; fi
    if [ "$PAPER" = many ]; then seq -f "Added päper %g, with a title of some length" 3000; fi
    echo "Added $PAPER"
    exit "$SYNC_STATUS"
"""
GH = """
    #!/bin/sh
    if [ "$2" = list ]; then printf %s "$OPEN"; else echo "$@" >> "$RUNNER_TEMP/gh.txt"; fi
"""


@pytest.fixture
def site(tmp_path):
    starter.create_site(tmp_path / "site", starter.site_files("Ada Okafor", lab=False))
    return tmp_path / "site"


def test_hosting_files_fit_their_schemas_and_install_the_fonts(site):
    workflows = [path for root in (REPO, site) for path in root.glob(".github/workflows/*")]
    configs = [root / ".readthedocs.yaml" for root in (REPO, site)]
    assert len(workflows) == 7
    for schema, files in (("github-workflows", workflows), ("readthedocs", configs)):
        assert_fit(schema, files)
        building = [path for path in files if path.name != "daily.yml"]
        for package in (
            "fonts-noto-core",
            "fonts-noto-cjk",
            "fonts-noto-color-emoji",
            "fonts-liberation",
        ):
            assert all(package in path.read_text() for path in building)


def assert_fit(schema, files):
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}"]
    result = subprocess.run([*command, *files], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_forms_fit_their_schema_and_only_a_lab_has_those_for_members(site, tmp_path):
    starter.create_site(tmp_path / "lab", starter.site_files("Tide Lab", lab=True))
    forms = sorted((tmp_path / "lab").glob(".github/ISSUE_TEMPLATE/*"))
    assert_fit("github-issue-forms", forms)
    fields = {
        f.stem: [e for e in yaml.safe_load(f.read_text())["body"] if "id" in e] for f in forms
    }
    assert {name: " ".join(each["id"] for each in own) for name, own in fields.items()} == {
        "entry": "kind title when at where people with papers picture text",
        "leaving": "name until now",
        "paper": "paper",
        "person": "name role group bio orcid photo",
    }
    labels = [each["attributes"]["label"] for own in fields.values() for each in own]
    assert len(labels) == len(set(labels))
    assert {f.stem for f in site.glob(".github/ISSUE_TEMPLATE/*")} == {"entry", "paper"}


def test_workflows_pass_actionlint(site):
    if not (shutil.which("actionlint") and shutil.which("shellcheck")):
        pytest.skip("install actionlint and shellcheck")
    workflows = [path for root in (REPO, site) for path in root.glob(".github/workflows/*")]
    result = subprocess.run(["actionlint", *workflows], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout


def test_this_repository_is_hosted_as_a_new_site_is(site):
    for name in (".readthedocs.yaml", ".github/workflows/pages.yml"):
        assert (REPO / name).read_text() == (site / name).read_text()
    check = ".github/workflows/check.yml"
    assert (REPO / check).read_text().startswith((site / check).read_text())


@pytest.mark.parametrize(("host", "path"), [("ada.example.org", ""), ("ada.github.io", "/site")])
def test_pages_gets_https_addresses_and_hidden_files(site, host, path):
    """The stand-in for configure-pages answers as it does until "Enforce HTTPS" is ticked."""
    origin = f"http://{host}"
    outputs = {"base_url": origin + path, "origin": origin, "host": host, "base_path": path}
    workflow = yaml.safe_load((site / ".github/workflows/pages.yml").read_text())
    *_, building, upload, _ = workflow["jobs"]["publish"]["steps"]
    env = {
        name: re.sub(r"\$\{\{ steps\.pages\.outputs\.(\w+) \}\}", lambda m: outputs[m[1]], value)
        for name, value in building["env"].items()
    }
    conf = (site / "conf.py").read_text() + 'html_extra_path = ["extra"]\n'
    write_files(site, {"conf.py": conf, "extra/.well-known/security.txt": "Contact: me"})
    command = [sys.executable, "-m", "sphinx", "-q", ".", "_build/html", "-d", "_build/doctrees"]
    subprocess.run(command, cwd=site, env=os.environ | env, check=True)
    out = site / upload["with"]["path"]
    assert f'rel="canonical" href="https://{host}{path}/"' in (out / "index.html").read_text(
        "utf-8"
    )
    # All hidden files are then published, so none may hold the sources, as Sphinx's cache does.
    assert upload["with"]["include-hidden-files"] is True
    hidden = {file.name for file in out.rglob(".*")}
    assert hidden - {".buildinfo", ".nojekyll", ".scholarfolio-files"} == {".well-known"}


@pytest.fixture
def weekly(site, tmp_path_factory):
    """Run the weekly workflow's script in a shallow clone of the site, as a runner does."""
    git(site, "init", "--initial-branch", "trunk")
    git(site, "add", "--all")
    git(site, "commit", "--message", "Start")
    workflow = yaml.safe_load((site / ".github/workflows/sync.yml").read_text())
    script = workflow["jobs"]["sync"]["steps"][-1]["run"]

    def run(paper, sync=0, check=0, open_request=""):
        runner = tmp_path_factory.mktemp("runner")
        write_files(runner, {"bin/nox": NOX, "bin/gh": GH, "gh.txt": ""})
        for program in (runner / "bin").iterdir():
            program.chmod(0o755)
        git(runner, "clone", "--depth", "1", site.as_uri(), "clone")
        env = {
            **os.environ,
            "PATH": f"{runner / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(runner),
            "GITHUB_REF_NAME": "trunk",
            "PAPER": paper,
            "SYNC_STATUS": str(sync),
            "CHECK_STATUS": str(check),
            "OPEN": open_request,
        }
        command = ["bash", "-eo", "pipefail", "-c", script]
        status = subprocess.run(command, cwd=runner / "clone", env=env, check=False).returncode
        return status, (runner / "gh.txt").read_text(), (runner / "report.txt").read_text()

    return run


@pytest.mark.parametrize("status", [0, 1])
@only_on_linux("the GNU tools of the workflow's runner")
def test_no_new_paper_makes_no_pull_request(site, weekly, status):
    assert weekly("", sync=status)[:2] == (status, "")
    assert git(site, "branch", "--list", "orcid-sync") == ""


@pytest.mark.parametrize(("sync", "check"), [(0, 0), (1, 0), (0, 1)])
@only_on_linux("the GNU tools of the workflow's runner")
def test_new_papers_are_proposed_even_after_a_failure(site, weekly, sync, check):
    status, calls, report = weekly("first", sync, check)
    assert status == max(sync, check)
    assert calls.startswith("pr create --head orcid-sync --base trunk ")
    assert report == "    Added first\n    checked\n"
    assert git(site, "diff", "--name-only", "trunk", "orcid-sync").split() == ["refs.bib", "state"]


@only_on_linux("the GNU tools of the workflow's runner")
def test_a_long_report_is_cut_to_what_github_takes(weekly):
    status, _, report = weekly("many")
    first, _, *rest = report.splitlines()
    assert (status, first) == (0, "The whole report is in the log of this run.")
    assert 50_000 < len(report.encode()) < 65_536
    assert all(line.startswith("    Added ") for line in rest[:-1])
    assert rest[-2:] == ["    Added many", "    checked"]


@only_on_linux("the GNU tools of the workflow's runner")
def test_an_open_pull_request_is_continued_and_a_closed_one_is_not(site, weekly):
    weekly("first")
    status, calls, _ = weekly("second", open_request="7")
    assert (status, calls.split()[:3]) == (0, ["pr", "comment", "7"])
    assert git(site, "show", "orcid-sync:refs.bib").endswith("\nfirst\nsecond\n")
    assert weekly("third")[1].startswith("pr create")
    assert git(site, "show", "orcid-sync:refs.bib").endswith("DOI\nthird\n")
