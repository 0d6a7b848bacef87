"""Working out all that an upgrade changes in a site, before anything is written."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from packaging.version import InvalidVersion, Version

from scholarfolio.content.reading.tree import read_people
from scholarfolio.model.problems import UserError
from scholarfolio.starter import running_copy
from scholarfolio.starter.installation import SITE_URI, WHEEL, make_wheel
from scholarfolio.starter.originals import ORIGINALS, Originals, current_originals, read_originals
from scholarfolio.starter.tool_files import INSTALLER
from scholarfolio.storage.archives import unpack
from scholarfolio.storage.git import ignored_files
from scholarfolio.upgrade.changelog import as_text, items_since
from scholarfolio.upgrade.earlier_sites import earlier_states, likely_originals
from scholarfolio.upgrade.merging import nearest
from scholarfolio.upgrade.project_file import NOT_INSTALLED_HERE, PROJECT, ProjectFile
from scholarfolio.upgrade.saved_form import saved_like, text_of
from scholarfolio.upgrade.tool_file import Outcome, retire_file, upgrade_file

#: Where the user finds this version's copy of a file that is left. Git and builds ignore _build.
ASIDE = "_build/upgrade"
_FORMS_WORKFLOW = ".github/workflows/forms.yml"


@dataclass
class Plan:
    outcomes: dict[str, Outcome] = field(default_factory=dict)  #: by path
    files: dict[str, bytes] = field(default_factory=dict)  #: to write, in this order
    set_aside: list[str] = field(default_factory=list)  #: the paths that have a copy in ASIDE
    notes: list[str] = field(default_factory=list)
    news: str = ""  #: what the changelog says since the site's version
    dependencies: list[str] = field(default_factory=list)  #: as they will be

    @property
    def removed(self) -> list[str]:
        return [path for path, outcome in self.outcomes.items() if outcome.action == "Removed"]


def plan_upgrade(root: Path, *, force: bool) -> Plan:
    """Plan the upgrade of a site. With ``force``, this version may be older than the site's."""
    plan, kept = Plan(), read_originals(_content(root / ORIGINALS))
    before = kept or _likely_originals(root)
    now = _originals_for(root, before)
    if not force and _is_older(now, before):
        raise UserError(
            "this scholarfolio is older than the site's, so nothing was changed; "
            "get the latest one, or add --force to go back to this one"
        )
    if not kept and any((root / path).exists() for path in (ORIGINALS, _FORMS_WORKFLOW)):
        plan.notes.append(
            f"{ORIGINALS} was damaged or missing, so your edits were found by comparing files. "
            "If you had deleted a file that is added above, delete it again."
        )
    _plan_tool_files(root, before, now, plan)
    _plan_installation(root, before.files.get(PROJECT, ()), now.files[PROJECT][0], plan)
    outcomes = plan.outcomes.items()
    plan.files |= {path: each.data for path, each in reversed(outcomes) if each.data is not None}
    texts = {path: list(each.originals) for path, each in outcomes if each.originals}
    after = replace(now, files=texts)
    if plan.files or kept not in (after, replace(after, commit_time=before.commit_time)):
        plan.files[ORIGINALS] = after.as_zip()
    plan.news = as_text(items_since(before.changelog, now.changelog))
    plan.notes += _steps_left(root, plan)
    _set_aside(root, now, plan)
    return plan


def _likely_originals(root: Path) -> Originals:
    paths = [path for path in earlier_states()[-1] if (root / path).is_file()]
    site = {path: text_of((root / path).read_bytes()) for path in paths}
    return likely_originals(site, running_copy.changelog())


def _originals_for(root: Path, before: Originals) -> Originals:
    """Collect this version's files. A site that has a lab's forms keeps them."""
    people = read_people(root)[0]
    is_personal = [person.folder for person in people if person.is_member] == [""]
    for_lab, now = current_originals(lab=True), current_originals(lab=not is_personal)
    lab_only = {path: texts for path, texts in for_lab.files.items() if path in before.files}
    return replace(now, files={**lab_only, **now.files})


def _is_older(now: Originals, before: Originals) -> bool:
    """Compare by version number, then by the time of the commit, and else by the changelogs."""
    try:
        if (ours := Version(now.version)) != (theirs := Version(before.version)):
            return ours < theirs
    except InvalidVersion:
        pass
    if now.commit_time and before.commit_time and now.commit_time != before.commit_time:
        return now.commit_time < before.commit_time
    # A reworded item counts on both sides.
    lost = items_since(now.changelog, before.changelog)
    return len(lost) > len(items_since(before.changelog, now.changelog))


def _plan_tool_files(root: Path, before: Originals, now: Originals, plan: Plan) -> None:
    uses_github = (root / ".github").is_dir()
    for path, (new,) in sorted(now.files.items()):
        is_unwanted = path.startswith(".github/") and not (uses_github or path in before.files)
        if path != PROJECT and not is_unwanted:
            # A deleted file stays deleted, unless the site's commands need it.
            is_lost = path == INSTALLER and not (root / path).exists()
            originals = () if is_lost else before.files.get(path, ())
            plan.outcomes[path] = upgrade_file(root / path, originals, new)
    for path, originals in sorted(before.files.items()):
        parts = PureWindowsPath(path)
        if path not in now.files and not (parts.anchor or ".." in parts.parts):
            plan.outcomes[path] = retire_file(root / path, originals)


def _plan_installation(root: Path, originals: Sequence[str], new: str, plan: Plan) -> None:
    """Plan pyproject.toml and the wheel."""
    noxfile = plan.outcomes["noxfile.py"].data or _content(root / "noxfile.py")
    saved = _content(root / PROJECT)
    if not (saved or (b"scholarfolio" in noxfile and PROJECT.encode() in noxfile)):
        raise UserError(f"{root} has no {PROJECT}, {NOT_INSTALLED_HERE}")
    project = ProjectFile(text_of(saved) or new)
    source = running_copy.git_source() or project.source
    # A site with a wheel keeps one: its owner may know that the host cannot reach the URL.
    url = running_copy.public_source() if project.has_remote_source else ""
    original = nearest(originals or [new], project.text)
    project.merge_with(original if saved else new, new)
    if not url:
        wheel = _plan_wheel(root, plan)
        url = f"{SITE_URI}/{WHEEL}"
        if not project.expands_site_uri or (noxfile and SITE_URI.encode() not in noxfile):
            # Installers find this path from the site's folder. The digest tells of a new wheel.
            url = f"file:{WHEEL}#sha256={hashlib.sha256(wheel).hexdigest()}"
    project.install_from(url)
    project.remember(source)
    data = saved_like(saved, project.text)
    changed = Outcome("Updated" if saved else "Added", [new], data)
    plan.outcomes = {PROJECT: Outcome("", [new]) if data == saved else changed, **plan.outcomes}
    plan.notes += (f"In {PROJECT}, {note}." for note in project.notes)
    if project.has_clash:
        plan.files[f"{ASIDE}/{PROJECT}"] = new.replace("SOURCE", url).encode()
        plan.notes.append(
            f"In {PROJECT}, this version's changes outside the dependencies clash with yours, "
            f"which stay. This version's file is {ASIDE}/{PROJECT}."
        )
    plan.dependencies = project.dependencies
    for wheel_file in sorted(root.glob("vendor/scholarfolio-*.whl")):
        if (path := wheel_file.relative_to(root).as_posix()) not in url:
            plan.outcomes[path] = Outcome("Removed")


def _plan_wheel(root: Path, plan: Plan) -> bytes:
    """Plan the wheel, and return the bytes that the wheel will have."""
    saved, wheel = _content(root / WHEEL), make_wheel()
    if saved == wheel or unpack(saved) == unpack(wheel):  # Pythons compress differently
        return saved
    plan.outcomes[WHEEL] = Outcome("Updated" if saved else "Added", data=wheel)
    return wheel


def _steps_left(root: Path, plan: Plan) -> Iterator[str]:
    """Name what only the user can do, and without which a part of the upgrade does not work."""
    forms = plan.outcomes.get(_FORMS_WORKFLOW)
    if forms and forms.action == "Added":
        yield (
            'For the new issue forms, turn on "Allow GitHub Actions to create and approve pull '
            'requests" on GitHub, under Settings > Actions > General.'
        )
    noxfile = plan.outcomes["noxfile.py"]
    if noxfile.action == "Left" and b"def apply(" not in _content(root / "noxfile.py"):
        yield (
            'The issue forms and "nox -s upgrade" do not work until you replace noxfile.py with '
            f"{ASIDE}/noxfile.py. Then make your edits to that file again."
        )
    written = (path for path in plan.files if not path.startswith(ASIDE))
    if ignored := ignored_files(root, list(written)):
        yield f"git ignores {', '.join(ignored)}, which the site needs; correct .gitignore."


def _set_aside(root: Path, now: Originals, plan: Plan) -> None:
    """Give the user the changelog's text, and this version's files that the site does not get."""
    left = [path for path, each in plan.outcomes.items() if each.action == "Left"]
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    if not (root / ".github").is_dir() and (plan.files or plan.removed):
        left += (path for path in now.files if path.startswith(".github/"))
        why = (
            "Only the site's own folder is changed, and not .github at the top of its repository."
            if (top / ".github").is_dir()
            else "The site has no .github folder, so it gets no forms or workflows."
        )
        plan.notes.append(f"{why} This version's are in {ASIDE}/.github.")
    texts = {path: now.files[path][0] for path in left if path in now.files}
    plan.set_aside += texts
    texts |= {"changes.txt": plan.news + "\n"} if plan.news else {}
    for path, text in texts.items():
        if _content(root / ASIDE / path) != text.encode():
            plan.files[f"{ASIDE}/{path}"] = text.encode()


def _content(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
