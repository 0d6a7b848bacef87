"""Running Typst, which gives a PDF or the reason why there is none."""

import datetime
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import typst

from scholarfolio.documents.layout import entry_lines
from scholarfolio.documents.model import Break, Document, EntryItem
from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.stage import OURS, Refused, Stage
from scholarfolio.i18n.labels import locale_of
from scholarfolio.i18n.languages import direction_of
from scholarfolio.model.entry import FIELDS
from scholarfolio.model.problems import Location, Problem
from scholarfolio.storage.cache import digest

_NOT_FOUND = re.compile(r"file not found \(searched at (.+)\)")
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{(\w+)\}")
_PLACE = re.compile(r"┌─ (.+):(\d+):\d+$", re.MULTILINE)
#: A last page whose text ends above this many points is saved, if closer lines can do that.
_FEW_LINES = 170


@dataclass(frozen=True)
class Job:
    document: Document
    data: str  #: the document as JSON
    template: str  #: the path of the site's own template, or ""

    @classmethod
    def of(cls, document: Document, template: str = "", photo: str | None = None) -> "Job":
        """Make the job for a document. ``photo`` is one of the document's files."""
        locale = locale_of(document.language)
        data = vars(document.letterhead) | {
            "language": locale.language,
            "region": locale.territory if len(locale.territory or "") == 2 else None,
            "direction": direction_of(document.language),
            "paper": "us-letter" if document.paper == "letter" else "a4",
            "accent": document.accent,
            "title": document.title,
            "photo": photo,
            "body": document.body,
            "papers": document.papers,
        }
        text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=_for_typst)
        return cls(document, text, template)


def _for_typst(node: object) -> dict[str, Any]:
    """Return what a template gets of a node. An entry has every shown field, and its lines."""
    if not isinstance(node, EntryItem):
        return vars(node)
    fields: dict[str, object] = {}
    for each in FIELDS:
        if each.line:
            value = node.fields.get(each.name, [])
            fields[each.name] = "".join(map(str, value)) if each.type == "text" else value
    return fields | vars(node) | entry_lines(node, Break("gap"))._asdict() | {"fields": fields}


@dataclass(frozen=True)
class Result:
    pdf: bytes | None = None
    problems: tuple[Problem, ...] = ()
    missing: tuple[str, ...] = ()  #: characters that no font has
    installed_fonts: bool = False  #: whether this machine's fonts were used

    @property
    def pages(self) -> int:
        found = re.search(rb"/Type */Pages\s*/Count (\d+)", self.pdf or b"")
        return int(found[1]) if found else 0


class Typefaces:
    """Typst's own fonts and the machine's. Each set is loaded once a build, and only if needed."""

    @cached_property
    def embedded(self) -> typst.Fonts:
        return typst.Fonts(include_system_fonts=False)

    @cached_property
    def installed(self) -> typst.Fonts:
        return typst.Fonts()

    @cached_property
    def stamp(self) -> str:
        files = sorted({font.path for font in self.installed.fonts() if font.path})
        stats = [(file, Path(file).stat()) for file in files]
        return digest(repr([(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats]))


@dataclass(frozen=True)
class Compiler:
    stage: Stage
    typefaces: Typefaces
    today: datetime.date

    def run(self, job: Job) -> Result:
        for path, data in job.document.files.items():
            self.stage.put(path.lstrip("/"), data)
        # Typst's own fonts have unrelated shapes there. A site's template may name a font for them.
        if not job.template and (private := fonts.PRIVATE_USE.findall(job.data)):
            return Result(missing=tuple(dict.fromkeys(private)))
        if not fonts.needs_installed(job.data):
            result, wants_fonts = self._attempt(job, installed=False)
            if not wants_fonts:
                return result
        return self._attempt(job, installed=True)[0]

    def _attempt(self, job: Job, *, installed: bool) -> tuple[Result, bool]:
        """Compile with one set of fonts. Return the result, and whether more fonts would help."""
        faces = self.typefaces.installed if installed else self.typefaces.embedded
        families = faces.families() if installed else ()
        names = fonts.families(job.data, job.document.language, families)
        inputs = {"cv": job.data, "fonts": json.dumps(names)}
        engine = self._engine(job, faces, inputs)
        try:
            pdf, warnings = self._compile(engine)
            if (end := _end(engine)) and end["page"] > 1 and end["y"] < _FEW_LINES:
                tighter = self._engine(job, faces, inputs | {"tight": "yes"})
                if _end(tighter)["page"] < end["page"]:
                    pdf, warnings = self._compile(tighter)
        except Refused as refusal:
            return Result(problems=(refusal.problem,), installed_fonts=installed), False
        except typst.TypstError as error:
            return Result(problems=(self._problem(error, job),), installed_fonts=installed), False
        is_doubtful = job.template or job.document.files or fonts.UNUSUAL.search(job.data)
        garbled = fonts.garbled(job.data, names)
        if missing := (*garbled, *missing_characters(engine)) if is_doubtful else ():
            return Result(missing=missing, installed_fonts=installed), True
        problems = tuple(self._problem(each, job) for each in warnings if job.template)
        wants_fonts = any("unknown font family" in each.message for each in warnings)
        return Result(pdf, problems, installed_fonts=installed), wants_fonts

    def _engine(self, job: Job, faces: typst.Fonts, inputs: dict[str, str]) -> typst.Compiler:
        nowhere = self.stage.folder / OURS / "packages"
        return typst.Compiler(
            self._main(job),
            root=self.stage.folder,
            font_paths=faces,
            sys_inputs=inputs,
            package_path=nowhere,
            package_cache_path=nowhere,
        )

    def _main(self, job: Job) -> Path:
        """Write the main file. A source given as bytes would last for only one compilation."""
        path = json.dumps(f"/{job.template or f'{OURS}/cv.typ'}", ensure_ascii=False)
        main = f"{OURS}/{'own' if job.template else 'main'}.typ"
        lines = ["#set document(date: none)"]
        if job.template:
            lines += [f'#import "/{OURS}/body.typ": with-shaping', "#show: with-shaping"]
        self.stage.put(main, "\n".join([*lines, f"#include {path}"]).encode())
        return self.stage.folder / main

    def _compile(self, engine: typst.Compiler) -> tuple[bytes, list[typst.TypstWarning]]:
        noon = datetime.datetime.combine(self.today, datetime.time(12), datetime.UTC)
        fetched = set()
        while True:
            try:
                pdf, warnings = engine.compile_with_warnings(timestamp=noon)
            except typst.TypstError as error:
                wanted = _NOT_FOUND.search(error.message)
                path = self.stage.path_of(wanted[1]) if wanted else ""
                if not path or path in fetched or not self.stage.fetch(path):
                    raise
                fetched.add(path)
            else:
                assert isinstance(pdf, bytes)
                return pdf, warnings

    def _problem(self, fault: typst.TypstError | typst.TypstWarning, job: Job) -> Problem:
        places = [
            Location(self.stage.path_of(file), int(line))
            for file, line in _PLACE.findall(fault.diagnostic)
        ]
        where = next((place for place in places if self.stage.asked.get(place.file)), None)
        cause, remedy = fault.message, "; ".join(fault.hints) or "correct the template"
        if wanted := _NOT_FOUND.search(cause):
            cause = f'the file "{self.stage.path_of(wanted[1])}" is missing, hidden or elsewhere'
            remedy = "put it in the site's folder, or correct the name"
        elif "project root" in cause:
            remedy = "copy the file into the site's folder"
        elif cause.startswith("unknown font family"):
            remedy = "install it, or name another font"
        if not job.template:
            cost = f"{job.document.letterhead.name}'s PDF is left out"
            message = f"{cost}, since Typst says: {cause}; simplify its images and nested text"
            return Problem(job.document.location, message, "cv")
        # It names nobody, so that a fault in the template is one problem, not one a person.
        return Problem(where or Location(job.template), f"{cause}; {remedy}", "cv")


def _end(engine: typst.Compiler) -> dict[str, float]:
    """Return the page on which the text ends, and how far down, if the template marks the end."""
    return dict(next(iter(json.loads(engine.query("<text-end>", field="value"))), {}))


def missing_characters(engine: typst.Compiler) -> tuple[str, ...]:
    """Return the characters that no font has. Typst reports them only when it makes PDF/A."""
    try:
        engine.compile(pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError as error:
        found = _NO_GLYPH.findall(error.diagnostic)
        plain = (_ESCAPE.sub(lambda code: chr(int(code[1], 16)), each) for each in found)
        return tuple(dict.fromkeys(plain))
    return ()
