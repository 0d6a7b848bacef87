"""Running Typst, which gives a PDF or the reason why there is none."""

import datetime
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import typst

from scholarfolio.documents.pdf import fonts
from scholarfolio.documents.pdf.job import Job
from scholarfolio.documents.pdf.stage import OURS, Refused, Stage
from scholarfolio.model.problems import Location, Problem
from scholarfolio.model.typed_text import PRIVATE_USE
from scholarfolio.storage.cache import digest

_NOT_FOUND = re.compile(r"file not found \(searched at (.+)\)")
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_BARRIER = re.compile(r"^error: PDF/UA-1 error: (.+)$", re.MULTILINE)
_ESCAPE = re.compile(r"\\u\{(\w+)\}")
_PLACE = re.compile(r"┌─ (.+):(\d+):\d+$", re.MULTILINE)
#: A last page whose text ends above this many points is saved, if closer lines can do that.
_FEW_LINES = 170
#: Word for Mac keeps Calibri, Cambria and its other fonts to itself.
_WORDS_FONTS = Path("/Applications/Microsoft Word.app/Contents/Resources/DFonts")


@dataclass(frozen=True)
class Result:
    pdf: bytes | None = None
    problems: tuple[Problem, ...] = ()
    missing: tuple[str, ...] = ()  #: characters that no font has
    installed_fonts: bool = False  #: whether this machine's fonts were used
    #: Why the PDF is not PDF/UA-1, in Typst's words, each with its line if it is in a template.
    barriers: tuple[tuple[str, Location | None], ...] = ()
    follows_design: bool = True  #: a site's own template may set its own size and margins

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
        return typst.Fonts(font_paths=[_WORDS_FONTS] if _WORDS_FONTS.is_dir() else [])

    @cached_property
    def stamp(self) -> str:
        files = sorted({font.path for font in self.installed.fonts() if font.path})
        stats = [(file, Path(file).stat()) for file in files]
        return digest(repr([(file, stat.st_size, stat.st_mtime_ns) for file, stat in stats]))


class _Compiled(NamedTuple):
    pdf: bytes
    warnings: list[typst.TypstWarning]
    refusal: typst.TypstError | None = None  #: why it is not PDF/UA-1


@dataclass(frozen=True)
class Compiler:
    stage: Stage
    typefaces: Typefaces
    today: datetime.date

    def run(self, job: Job) -> Result:
        for path, data in job.document.files.items():
            self.stage.put(path.lstrip("/"), data)
        # Typst's own fonts have unrelated shapes there. A site's template may name a font for them.
        if not job.template and (private := PRIVATE_USE.findall(job.beyond_ascii)):
            return Result(missing=tuple(dict.fromkeys(private)))
        has_font = not job.font or job.font in self.typefaces.embedded.families()
        if has_font and not fonts.needs_installed(job.beyond_ascii):
            result, wants_fonts = self._attempt(job, installed=False)
            if not wants_fonts:
                return result
        return self._attempt(job, installed=True)[0]

    def _attempt(self, job: Job, *, installed: bool) -> tuple[Result, bool]:
        """Compile with one set of fonts. Return the result, and whether more fonts would help."""
        faces = self.typefaces.installed if installed else self.typefaces.embedded
        families = faces.families() if installed else ()
        names = fonts.families(job.beyond_ascii, job.document.language, families, job.font)
        inputs = {"cv": job.data, "fonts": json.dumps(names)}
        engine = self._engine(job, faces, inputs | {"design": job.design()})
        try:
            made = self._compile(engine)
            if (end := _end(engine)) and end["page"] > 1 and end["y"] < _FEW_LINES:
                closer = {"design": job.design(closer=True), "tight": "yes"}
                tighter = self._engine(job, faces, inputs | closer)
                if _end(tighter)["page"] < end["page"]:
                    made = self._compile(tighter)
        except Refused as refusal:
            return Result(problems=(refusal.problem,), installed_fonts=installed), False
        except typst.TypstError as error:
            return Result(problems=(self._problem(error, job),), installed_fonts=installed), False
        # PDF/UA has every character. If it was refused, Typst may have stopped before it looked.
        lacking = (_not_shown(made.refusal) or missing_characters(engine)) if made.refusal else ()
        if missing := (*fonts.garbled(job.beyond_ascii, names), *lacking):
            return Result(missing=missing, installed_fonts=installed), True
        result = Result(
            made.pdf,
            problems=tuple(self._problem(each, job) for each in made.warnings if job.template),
            installed_fonts=installed,
            barriers=self._barriers(made.refusal) if made.refusal else (),
            follows_design="design" in end,
        )
        return result, any("unknown font family" in each.message for each in made.warnings)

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
        lines = [
            f'#import "/{OURS}/body.typ": document-title, with-shaping',
            "#set document(date: none, title: document-title)",
        ]
        if job.template:
            lines.append("#show: with-shaping")
        self.stage.put(main, "\n".join([*lines, f"#include {path}"]).encode())
        return self.stage.folder / main

    def _compile(self, engine: typst.Compiler) -> _Compiled:
        """Make a PDF/UA-1, or an ordinary PDF if something in the document prevents that."""
        try:
            return self._export(engine, "ua-1")
        except typst.TypstError as error:
            if not _BARRIER.search(error.diagnostic):
                raise
            return self._export(engine, "1.7")._replace(refusal=error)

    def _export(self, engine: typst.Compiler, standard: Any) -> _Compiled:
        noon = datetime.datetime.combine(self.today, datetime.time(12), datetime.UTC)
        fetched = set()
        while True:
            try:
                pdf, warnings = engine.compile_with_warnings(timestamp=noon, pdf_standards=standard)
            except typst.TypstError as error:
                wanted = _NOT_FOUND.search(error.message)
                path = self.stage.path_of(wanted[1]) if wanted else ""
                if not path or path in fetched or not self.stage.fetch(path):
                    raise
                fetched.add(path)
            else:
                assert isinstance(pdf, bytes)
                return _Compiled(pdf, warnings)

    def _barriers(self, refusal: typst.TypstError) -> tuple[tuple[str, Location | None], ...]:
        _, *parts = _BARRIER.split(refusal.diagnostic)
        found = zip(parts[::2], map(self._place_in_site, parts[1::2]), strict=True)
        return tuple(dict.fromkeys(found))

    def _place_in_site(self, diagnostic: str) -> Location | None:
        """Return the first line of the site's own files that one of Typst's messages names."""
        places = (
            Location(self.stage.path_of(file), int(line))
            for file, line in _PLACE.findall(diagnostic)
        )
        return next((place for place in places if self.stage.asked.get(place.file)), None)

    def _problem(self, fault: typst.TypstError | typst.TypstWarning, job: Job) -> Problem:
        where = self._place_in_site(fault.diagnostic)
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
    """Return the characters that no font has. Typst reports them only under a standard."""
    try:
        engine.compile(pdf_standards="a-2b", pdf_tags=False)
    except typst.TypstError as error:
        return _not_shown(error)
    return ()


def _not_shown(error: typst.TypstError) -> tuple[str, ...]:
    found = _NO_GLYPH.findall(error.diagnostic)
    plain = (_ESCAPE.sub(lambda code: chr(int(code[1], 16)), each) for each in found)
    return tuple(dict.fromkeys(plain))
