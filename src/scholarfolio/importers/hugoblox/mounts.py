"""Hugo's mounts, which put the site's folders at other paths than they have on disk."""

import posixpath
from dataclasses import dataclass
from fnmatch import fnmatch

from scholarfolio.importers.old.data_files import OldFields
from scholarfolio.importers.old.site import Fate, OldSite

#: The folders whose files can come over. The others hold the theme's code.
_COMPONENTS = ("content", "static", "data", "assets")


@dataclass
class Mount:
    source: str
    target: str
    fields: OldFields

    @property
    def component(self) -> str:
        return self.target.partition("/")[0]

    @property
    def languages(self) -> list[str]:
        named = self.fields.child("sites").child("matrix").texts("languages")
        return (named or self.fields.texts("lang")) if self.component == "content" else []

    def holds(self, path: str) -> bool:
        """Tell whether a file is in the source, and passes the mount's filters."""
        if not f"{path}/".startswith(f"{self.source}/"):
            return False
        globs = self.fields.texts("files", "includeFiles")
        wanted = [glob for glob in globs if not glob.startswith("! ")]
        unwanted = [glob[2:] for glob in globs if glob.startswith("! ")]
        inside = path.removeprefix(f"{self.source}/")
        is_wanted = not wanted or _matches(inside, wanted)
        return is_wanted and not _matches(inside, unwanted + self.fields.texts("excludeFiles"))


def _matches(path: str, globs: list[str]) -> bool:
    globs = [glob.strip("/") for glob in globs]
    return any(fnmatch(path, glob) or fnmatch(path, f"{glob}/*") for glob in globs)


def read_mounts(module: OldFields, config: OldFields, content_dir: str) -> list[Mount]:
    """Read the mounts. ``contentDir`` and ``staticDir`` count for a folder that has none."""
    typed = [(each.raw("source"), each.raw("target"), each) for each in module.each("mounts")]
    mounts = [Mount(_tidy(source), _tidy(target), fields) for source, target, fields in typed]
    for name, folders in (("content", [content_dir]), ("static", config.texts("staticDir"))):
        if not any(mount.component == name for mount in mounts):
            mounts += [Mount(_tidy(each), name, config.wrap(None)) for each in folders if each]
    return [mount for mount in mounts if mount.component in _COMPONENTS]


def _tidy(path: str) -> str:
    return posixpath.normpath(path).strip("/")


def mount_files(old: OldSite, mounts: list[Mount], languages: list[str]) -> dict[str, str]:
    """Move the old site's files to where Hugo sees them.

    Return each language's folder of content, if content is mounted. The first is the default one.
    """
    folders = {code: f"content-{code}" for code in languages} | {languages[0]: "content"}
    components, moved, used = {mount.component for mount in mounts}, dict[str, str](), {"content"}
    for mount in mounts:
        if mount.component == "content" and not any(map(mount.holds, old.files)):
            mount.fields.note("source", Fate.MISSING, mount.source)
        # A file in a language's own folder is not also a page of the folder around that.
        nearer = [m for m in mounts if m.languages and m.source.startswith(f"{mount.source}/")]
        patterns = mount.languages or ["*"]
        code = next((c for c in languages if _matches(c.lower(), [*map(str.lower, patterns)])), "")
        top = folders.get(code) if mount.component == "content" else mount.component
        for path in filter(mount.holds, old.files if top else ()):
            if not any(each.holds(path) for each in nearer):
                below = mount.target.removeprefix(mount.component) + path.removeprefix(mount.source)
                moved.setdefault(f"{top}{below}", path)
        used.add(top or "")
    # A language that falls back on the default one's files has no translation in them.
    default = {path for at, path in moved.items() if at.startswith("content/")}
    moved = {at: p for at, p in moved.items() if not (at.startswith("content-") and p in default)}
    mounted = set(moved.values())
    hidden = [p for p in old.files if p.partition("/")[0] in components and p not in mounted]
    for path in hidden:
        old.note(path, Fate.HIDDEN, "no mount in Hugo's settings includes this file")
    old.move(moved, hidden)
    if "content" not in components:
        return {}
    return {code: folder if folder in used else "content" for code, folder in folders.items()}
