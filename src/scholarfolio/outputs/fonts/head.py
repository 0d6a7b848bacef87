"""What a page's head says of the site's fonts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scholarfolio.outputs.fonts.subsets import Face

#: Chromium preloads no font for a page that is opened from disk, so there the text waits for them.
_FROM_DISK = (
    '<script>if(location.protocol=="file:"){let s=document.currentScript.previousSibling;'
    's.textContent=s.textContent.replaceAll(":optional",":block")}</script>'
)


@dataclass(frozen=True)
class Fonts:
    """The fonts of one language's pages."""

    text: tuple[Face, ...] = ()
    stacks: Mapping[str, str] = field(default_factory=dict)  #: by role, such as "headings"
    maths: Face | None = None

    def head(self, up: str) -> str:
        """Return the HTML for a page from which ``up`` leads to the site's root.

        A text face that comes too late for the first paint waits for the next page, so no text
        moves. A formula is wrong without its font, which is therefore used whenever it comes.
        """
        rules = [_rule(face, up, "optional") for face in self.text]
        if self.maths:
            rules.append(_rule(self.maths, up, "swap"))
        if self.stacks:
            properties = (f"--sf-font-{role}:{stack}" for role, stack in self.stacks.items())
            rules.append(f":root{{{';'.join(properties)}}}")
        links = "".join(_preload(face, up) for face in self.text)
        script = _FROM_DISK if self.text else ""
        return f"{links}\n<style>{''.join(rules)}</style>{script}\n" if rules else ""

    def preload_for(self, body: str, up: str) -> str:
        """Return the link that fetches the mathematics font early, if this HTML has a formula."""
        return _preload(self.maths, up) if self.maths and "<math" in body else ""


def _preload(face: Face, up: str) -> str:
    return f'\n<link rel="preload" href="{up}{face.path}" as="font" type="font/woff2" crossorigin>'


def _rule(face: Face, up: str, display: str) -> str:
    return (
        f'@font-face{{font-family:"{face.family}";src:url({up}{face.path});'
        f"font-weight:{face.weights[0]} {face.weights[1]};"
        f"font-style:{'italic' if face.is_italic else 'normal'};font-display:{display}}}"
    )
