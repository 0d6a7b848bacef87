"""Commands of BibTeX, biblatex and their helpers, which cite records and list them."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from scholarfolio.bibliography.drafts import Draft
from scholarfolio.cv_import.readers.latex.bibliographies import Filter, Listing, Scope
from scholarfolio.cv_import.readers.latex.files import push_file
from scholarfolio.cv_import.readers.latex.machine import Builtin, Commands, Machine
from scholarfolio.cv_import.readers.latex.macros import Macro, Parameter
from scholarfolio.cv_import.readers.latex.tokens import Token, Tokens, source_of

COMMANDS = Commands()
#: The types that biblatex renames.
_TYPES = {
    "phdthesis": "thesis", "mastersthesis": "thesis", "techreport": "report",
    "conference": "inproceedings", "electronic": "online", "www": "online",
}  # fmt: skip
_TEST = re.compile(r"(not)?(type|subtype|keyword|category)")


def _names(typed: str) -> list[str]:
    return [name for each in typed.split(",") if (name := each.strip())]


def _files(tex: Machine, typed: str) -> list[str]:
    found = {name: tex.project.find(name, ".bib") for name in _names(typed)}
    for name in (name for name, file in found.items() if not file):
        tex.project.note_missing(tex.current.place, name.removesuffix(".bib") + ".bib")
    return list(filter(None, found.values()))


def _show(tex: Machine, listing: Listing) -> None:
    tex.flow.end_line()
    tex.flow.add_box([tex.bibliographies.stand_in(listing, tex.current.place)], tex.look)
    tex.flow.end_line()


def _show_under(tex: Machine, heading: list[str | Tokens], listing: Listing) -> None:
    tex.spend(2000)  # Each list goes through all records.
    listing.has_heading = bool(heading)
    tex.meanings["\\sf@listing"] = Builtin(partial(_show, listing=listing))
    tex.push(*heading, "\\sf@listing")


def _usual_heading(
    tex: Machine, title: Tokens | None = None, command: str = "\\section"
) -> list[str | Tokens]:
    """Make a list's heading. LaTeX's own is "References", which in a CV would mean referees."""
    if title is None:
        title = tex.expanded([tex.token("\\refname")])
        tex.flow.end_line()
        is_under_heading = any(block.level for block in tex.flow.blocks[-1:])
        if source_of(title) == "Publications" and (is_under_heading or not tex.has_headings):
            return []
    return [command, "{", title, "}"] if source_of(title) else []


@COMMANDS.add("addbibresource addglobalbib addsectionbib nobibliography defaultbibliography")
def _add_files(tex: Machine) -> None:
    if not tex.take("*"):
        tex.optional()
        tex.bibliographies.files += _files(tex, tex.word())


@COMMANDS.add("nocite", is_fixed=True)
@COMMANDS.add("cite citep citet autocite parencite textcite footcite supercite")
def _cite(tex: Machine, scope: Scope | None = None) -> None:
    _ = tex.take("*"), tex.optional(), tex.optional()
    for key in _names(tex.word()):
        (scope or tex.bibliographies.scope).cited.setdefault(key, tex.current.place)


@COMMANDS.add("fullcite bibentry publication footfullcite printpublication")
def _cite_in_full(tex: Machine) -> None:
    _ = tex.optional(), tex.optional()
    scope = Scope(
        tex.bibliographies.scope.files, dict.fromkeys(_names(tex.word()), tex.current.place)
    )
    _show(tex, Listing(scope, is_citation=True))
    tex.take(".")
    tex.flow.gap(20)


@COMMANDS.add("bibliography putbib", is_fixed=True)
def _bibliography(tex: Machine, scope: Scope | None = None, title: Tokens | None = None) -> None:
    typed = tex.option() if tex.name == "putbib" else tex.word()
    has_file = any(tex.project.find(name, ".bib") for name in _names(typed))
    typeset = typed and not has_file and tex.project.find(tex.project.main.stem, ".bbl")
    if typeset and "thebibliography" in tex.project.texts[typeset]:
        push_file(tex, typeset)
        return
    files = _files(tex, typed)
    tex.bibliographies.files += files
    if tex.is_in_body:
        cited = (scope or tex.bibliographies.scope).cited if files or not typed else {}
        heading = _usual_heading(
            tex, title, "\\subsection" if title and _is_under_heading(tex) else "\\section"
        )
        _show_under(tex, heading, Listing(Scope(files, cited)))


def _is_under_heading(tex: Machine) -> bool:
    """Tell whether nothing but lists of records stands below the last main heading."""
    above = (b for b in reversed(tex.flow.blocks[-40:]) if not b.paper and b.level < 2)
    return any(block.level for block in islice(above, 1))


@COMMANDS.add("newcites")
def _new_cites(tex: Machine) -> None:
    """Define the commands of multibib's further bibliographies."""
    names, titles = _names(tex.word()), list(_split(tex.argument(), ","))
    for name, title in zip(names, titles, strict=False):
        scope = Scope()
        for command in ("cite", "nocite"):
            tex.define(f"\\{command}{name}", Builtin(partial(_cite, scope=scope)))
        tex.define(
            f"\\bibliography{name}", Builtin(partial(_bibliography, scope=scope, title=title))
        )
        tex.define(f"\\bibliographystyle{name}", tex.meanings["\\bibliographystyle"])


@COMMANDS.add("refsection newrefsection bibunit", is_fixed=True)
def _begin_scope(tex: Machine) -> None:
    option = tex.option()
    tex.bibliographies.scope = Scope([] if tex.name == "bibunit" else _files(tex, option))


@COMMANDS.add("endrefsection endbibunit", is_fixed=True)
def _end_scope(tex: Machine) -> None:
    tex.bibliographies.scope = tex.bibliographies.main


@COMMANDS.add("addtocategory")
def _add_to_category(tex: Machine) -> None:
    tex.bibliographies.categories.setdefault(tex.word(), set()).update(_names(tex.word()))


@COMMANDS.add("defbibheading defbibfilter defbibcheck")
def _define_part(tex: Machine) -> None:
    name, default = f"\\{tex.name}@{tex.word()}", tex.optional()
    title = Parameter("optional", (), default or [tex.token("\\refname")])
    tex.define(name, Macro((title,), tex.argument()), is_global=True)


@COMMANDS.add("DeclareSourcemap")
def _map_sources(tex: Machine) -> None:
    """Note the keyword that a map gives to every record of a file."""
    for step in source_of(tex.argument()).split("\\map")[1:]:
        file = re.search(r"\\perdatasource\{([^{}]+)\}", step)
        value = re.search(r"fieldset *= *keywords *, *fieldvalue *= *(?:\{([^{}]*)|([\w-]+))", step)
        if file and value and (name := tex.project.find(file[1], ".bib")):
            tex.bibliographies.added_keywords[name] = (value[1] or value[2] or "").strip(", ")


@COMMANDS.add("printbibliography")
def _print_bibliography(tex: Machine) -> None:
    pairs = [[*_split(option, "="), []] for option in _split(tex.optional() or (), ",")]
    options = [(source_of(pair[0]), pair[1]) for pair in pairs]
    values = [
        (key, source_of(tex.expanded(value)).strip("{}"))
        for key, value in options
        if key != "title"
    ]
    filters = [_filter(tex, key, value) for key, value in values]
    title, style = dict(options).get("title"), dict(values).get("heading", "bibliography")
    heading: list[str | Tokens] = []
    if (own := f"\\defbibheading@{style}") in tex.meanings:
        heading = [own, *(("[", title, "]") if title else ())]
    elif style != "none":
        is_main = style.startswith("bib") and not _is_under_heading(tex)
        heading = _usual_heading(tex, title, "\\section" if is_main else "\\subsection")
    listing = Listing(tex.bibliographies.scope, lambda draft: all(each(draft) for each in filters))
    _show_under(tex, heading, listing)


def _split(tokens: Tokens, separator: str) -> Iterator[list[Token]]:
    """Split at each separator that is in no braces."""
    part, depth = list[Token](), 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if token.text == separator and not depth:
            yield part
            part = []
        else:
            part.append(token)
    yield part


def _filter(tex: Machine, key: str, value: str) -> Filter:
    if key == "filter" and isinstance(macro := tex.meanings.get(f"\\defbibfilter@{value}"), Macro):
        typed = re.sub(r"\\(\w+)\{", r"\1={", source_of(macro.body))
        words = re.findall(r"\w+ *= *(?:\{[^{}]*\}|[^\s()]+)|\w+|[()]", typed)
        return _either(tex, words[::-1])
    if key == "check":
        return partial(_passes_check, tex, f"\\defbibcheck@{value}")
    if not (test := _TEST.fullmatch(key)):
        return lambda draft: True
    return lambda draft: (value in _values(tex, test[2], draft)) != bool(test[1])


def _passes_check(tex: Machine, check: str, draft: Draft) -> bool:
    """Expand a check with a macro for each of a record's fields, and see if it keeps the record."""
    fields = {"year": draft.fields.get("date", "")[:4], **draft.fields}
    fields |= tex.bibliographies.private_fields.get(draft.key, {})
    fields |= {
        f"@{n}@{v}": "1" for n in ("type", "keyword", "category") for v in _values(tex, n, draft)
    }
    tex.open("check")
    for name, value in fields.items():
        if value:
            tex.define(f"\\sf@field@{name}", Macro((), [tex.token(value)]))
    made = [token.text for token in tex.expanded([tex.token(check)])]
    tex.close("check")
    if any(text.startswith("\\if") for text in made):
        tex.project.note(
            tex.current.place._replace(number=1),
            "chooses papers by a test that is not known here; look over the papers",
        )
        return True
    return "\\skipentry" not in made


def _values(tex: Machine, name: str, draft: Draft) -> list[str]:
    if name == "category":
        return [each for each, keys in tex.bibliographies.categories.items() if draft.key in keys]
    if name == "type":
        return [draft.type, _TYPES.get(draft.type, "")]
    return _names(draft.fields.get("keywords" if name == "keyword" else "entrysubtype", ""))


def _either(tex: Machine, words: list[str]) -> Filter:
    """Read a filter up to its closing bracket. The next of its words is the last."""
    choices: list[list[tuple[Filter, bool]]] = [[]]
    is_wanted = True
    while words and (word := words.pop()) != ")":
        if word == "or":
            choices.append([])
        elif word == "not":
            is_wanted = not is_wanted
        elif word != "and":
            key, _, value = (part.strip("{} ") for part in word.partition("="))
            choices[-1].append(
                (_either(tex, words) if word == "(" else _filter(tex, key, value), is_wanted)
            )
            is_wanted = True
    return lambda draft: any(
        all(test(draft) == wanted for test, wanted in each) for each in choices
    )
