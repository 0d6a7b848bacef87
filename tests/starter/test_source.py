"""A new site depends on the scholarfolio that made it, and on the versions that we test."""

import json
import os
import subprocess
import sys
import tomllib
import zipfile
from importlib import metadata
from urllib.parse import unquote

import pytest
import uv
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support import REPO, run_cli, write_files

from scholarfolio import __version__

WHEEL = f"vendor/scholarfolio-{__version__}-py3-none-any.whl"
CHANGELOG = f"scholarfolio-{__version__}.dist-info/extra_metadata/CHANGELOG.md"
OWN = f"{{root:uri}}/{WHEEL}"
COMMIT = "0123456789abcdef0123456789abcdef01234567"
GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}


def init_as_installed_from(tmp_path, origin):
    info = "lib/scholarfolio-1.dist-info"
    write_files(tmp_path, {f"{info}/METADATA": "Name: scholarfolio\nVersion: 1\n"})
    if origin:
        write_files(tmp_path, {f"{info}/direct_url.json": json.dumps(origin)})
    env = {"PYTHONPATH": os.pathsep.join([str(tmp_path / "lib"), str(REPO / "src")])}
    return run_cli("init", "site", "--name", "Ada Okafor", cwd=tmp_path, env=env)


@pytest.mark.parametrize(
    ("url", "details", "expected"),
    [
        ("https://example.org/s.git", GIT, f"git+https://example.org/s.git@{COMMIT}"),
        ("https://example.org/s.whl", {"archive_info": {}}, "https://example.org/s.whl"),
        (
            "https://example.org/all",
            {**GIT, "subdirectory": "tools/s"},
            f"git+https://example.org/all@{COMMIT}#subdirectory=tools/s",
        ),
        ("file:///srv/s", GIT, OWN),
        ("file:///my%20s", {"dir_info": {"editable": True}}, OWN),
        ("file:///C:/s.whl", {"archive_info": {}}, OWN),
        ("http://localhost:8000/s.whl", {}, OWN),
        ("ssh://git:SECRET@example.org/s", GIT, OWN),
        ("https://SECRET@example.org/s", GIT, OWN),
        ("https://example.org/s.whl?token=SECRET", {}, OWN),
        (None, {}, OWN),
    ],
)
def test_the_source_is_a_public_address_or_else_a_wheel_in_the_site(
    tmp_path, url, details, expected
):
    result = init_as_installed_from(tmp_path, url and {"url": url, **details})
    site = tmp_path / "site"
    assert dependencies(site)[0] == f"scholarfolio @ {expected}"
    remembered = tomllib.loads((site / "pyproject.toml").read_text())["tool"].get("scholarfolio")
    assert bool(remembered) == ("vcs_info" in details and not url.startswith("file:"))
    assert (site / WHEEL).exists() == (expected == OWN)
    assert "SECRET" not in result.stdout + result.stderr + (site / "pyproject.toml").read_text()


def dependencies(site):
    return tomllib.loads((site / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    assert run_cli("init", "my sité", "--name", "Ada Okafor", cwd=folder).returncode == 0
    return folder / "my sité"


@pytest.mark.parametrize("python", ["3.11.0", "3.11.9", "3.12.0", "3.13.0", "3.14.0"])
@pytest.mark.parametrize("system", ["win32 AMD64", "darwin x86_64", "darwin arm64", "linux x86_64"])
def test_the_pins_satisfy_our_own_requirements(site, system, python):
    machine = dict(zip(("sys_platform", "platform_machine"), system.split(), strict=True))
    machine |= {"python_full_version": python, "python_version": python[:4]}

    def in_force(lines):
        parsed = map(Requirement, lines)
        return [each for each in parsed if not each.marker or each.marker.evaluate(machine)]

    pins = in_force(dependencies(site)[1:])
    assert {spec.operator for pin in pins for spec in pin.specifier} == {"=="}
    for needed in in_force(dependencies(REPO)):
        versions = [
            str(pin.specifier)[2:] for pin in pins if pin.name == canonicalize_name(needed.name)
        ]
        assert [version in needed.specifier for version in versions] == [True], (
            f"{needed} is pinned to {versions}; run nox -s pins"
        )


def test_the_wheel_carries_the_extras(site):
    info = zipfile.Path(site / WHEEL, f"scholarfolio-{__version__}.dist-info/")
    wheel = metadata.PathDistribution(info)
    project = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))["project"]
    assert wheel.metadata.get_all("Provides-Extra") == sorted(project["optional-dependencies"])
    optional = [each for each in map(Requirement, wheel.requires) if each.marker]
    for extra, listed in project["optional-dependencies"].items():
        chosen = [each for each in optional if each.marker.evaluate({"extra": extra})]
        assert [Requirement(f"{e.name}{e.specifier}") for e in chosen] == [
            *map(Requirement, listed)
        ]


def test_a_host_that_installs_the_site_is_led_to_the_wheel(site, tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, site]
    subprocess.run(command, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        listed = archive.read("portfolio_site-0.dist-info/METADATA").decode()
    assert unquote((site / WHEEL).as_uri()) in unquote(listed)
    assert listed.count("Requires-Dist:") == len(dependencies(site))


def test_a_copy_installed_from_the_wheel_makes_the_same_wheel(site, tmp_path):
    lib = tmp_path / "lib"
    install = [uv.find_uv_bin(), "pip", "install", "--offline", "--no-cache", "--no-deps"]
    subprocess.run([*install, "-p", sys.executable, "--target", lib, site / WHEEL], check=True)
    write_files(lib, {"scholarfolio/.DS_Store": "", "scholarfolio/cli/app.py~": ""})
    command = [lib / "bin" / "scholarfolio", "init", "again", "--name", "Li Wen"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(lib)}, check=True)
    assert (tmp_path / "again" / WHEEL).read_bytes() == (site / WHEEL).read_bytes()


def test_the_wheel_holds_every_file_of_the_package(site, tmp_path):
    # By way of the sdist, as a release is made.
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, REPO]
    subprocess.run(command, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
        assert archive.read(CHANGELOG) == (REPO / "CHANGELOG.md").read_bytes()
    source = {
        path.relative_to(REPO / "src").as_posix()
        for path in (REPO / "src" / "scholarfolio").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert packed == source
    with zipfile.ZipFile(site / WHEEL) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == source
        assert archive.read(CHANGELOG) == (REPO / "CHANGELOG.md").read_bytes()
    assert "scholarfolio/starter/files/readthedocs.yaml.in" in packed
