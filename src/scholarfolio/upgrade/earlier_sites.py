"""The originals of a site that has no copy of them, because it was made before sites kept one.

``earlier_sites.zip`` has every state of those files since the first release, in a folder named
after a commit of that state. A folder has only the files that changed. Later sites keep their own
originals, so the archive is complete, and a change to a template adds nothing to it.
"""

from collections.abc import Mapping
from importlib import resources

from scholarfolio.starter.originals import Originals
from scholarfolio.storage.archives import unpack
from scholarfolio.upgrade.merging import descends_from, distance, nearest

#: The files that users were told to replace by hand, and which may so be newer than the site.
_REPLACED = ("pyproject.toml", "noxfile.py", "run.py")
#: The changelog from here on is about the change from the first release to the second.
_SECOND_RELEASE = "\n## dafdce0"


def earlier_states() -> list[dict[str, str]]:
    """List each state's files by path, the oldest state first."""
    states: dict[str, dict[str, str]] = {}
    files: dict[str, str] = {}
    archive = resources.files(__package__) / "earlier_sites.zip"
    for name, data in unpack(archive.read_bytes()).items():
        commit, _, path = name.partition("/")
        states[commit] = files = {**files, path: data.decode()}
    return list(states.values())


def likely_originals(site: Mapping[str, str], changelog: str) -> Originals:
    """Work out a site's originals from the text of its files, by their paths."""
    states = earlier_states()
    known = {
        path: text
        for path, text in site.items()
        if any(path in state and descends_from(state[path], text) for state in states)
    }

    def distances(state: Mapping[str, str]) -> tuple[int, int]:
        each = {path: distance(state.get(path, ""), text) for path, text in known.items()}
        return sum(each[path] for path in each if path not in _REPLACED), sum(each.values())

    since = states[states.index(first := min(states, key=distances)) :]
    files = {}
    for path in {*first, *known}:
        texts = [state[path] for state in since if path in state]
        # Any other file that equals an older one was never updated. From .gitignore, the user
        # may have taken out the one line that was added.
        if path != ".gitignore":
            texts += [state[path] for state in states if state.get(path) == site.get(path, "")]
        files[path] = [nearest(texts, site[path]) if path in site else first[path]]
    is_first_release = files["pyproject.toml"] == [states[0]["pyproject.toml"]]
    seen = "" if is_first_release else "".join(changelog.partition(_SECOND_RELEASE)[1:])
    return Originals(files, seen)
