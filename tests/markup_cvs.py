"""Writing a CV's text to a file, and reading that file's blocks."""

from scholarfolio.cv_import.readers import read_source


def read_typed(folder, name, text, **others):
    """Read a file. Each further keyword is another file, with "_" for the dot in its name."""
    for key, content in others.items():
        (folder / ".".join(key.rsplit("_", 1))).write_text(content, encoding="utf-8")
    (folder / name).write_text(text, encoding="utf-8")
    return read_source(folder / name)


def lines(source):
    """Give each block as its marker and its cells, with "|" between cells and "#" for a level."""
    return [
        " ".join(filter(None, ("#" * block.level, block.marker, "|".join(map(_cell, block.cells)))))
        for block in source.blocks
    ]


def _cell(cell):
    return f"{cell.field}={cell.text.plain}" if cell.field else cell.text.plain


def words_with(source, emphasis):
    runs = (run for block in source.blocks for run in block.text.runs())
    return [text.strip() for text, style in runs if getattr(style, emphasis)]


def urls(source):
    return [style.url for block in source.blocks for _, style in block.text.runs() if style.url]
