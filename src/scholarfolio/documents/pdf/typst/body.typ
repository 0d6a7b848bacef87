// The CV's data, and how each node of it is shown. An author's text arrives as strings and is
// never evaluated, so Typst's own syntax in it stays text.
#import "data.typ": *
#import "entries.typ": entries, entry
#import "math.typ": formula
#import "references.typ": references
#import "tables.typ": table-of

#let picture(it) = {
  let size(value) = if value == none { auto } else { value * 1pt }
  let share = if it.share == none and it.width != none and it.width > design.line { 1 } else { it.share }
  let width = if share != none { share * 100% } else { size(it.width) }
  let height = if width == auto { size(it.height) } else { auto }
  box(image(it.path, width: width, height: height, alt: it.alt))
}

#let label-of(body) = block(sticky: true, strong(delta: 200, body))

#let aside(body) = block(
  width: 100%,
  inset: (..leading(gutter), y: 0.3em),
  stroke: leading(1.5pt + accent.lighten(55%)),
  body,
)

// The font for mathematics has these letters, but cannot join them.
#let shaped = regex("[\\p{Arabic}\\p{Devanagari}\\p{Lao}--\\p{Math}][\\p{Arabic}\\p{Devanagari}\\p{Lao}\\p{M} ]*")

// Typst would fall back on that font if a template's own lacks them.
#let with-shaping(body) = {
  show shaped: it => context text(font: (text.font, fonts).flatten(), it)
  body
}

#let code-size = ems(design.code_size)

#let rules = (
  emph: (it, render) => emph(render(it.body)),
  strong: (it, render) => strong(render(it.body)),
  title: (it, render) => strong(delta: 200, {
    render(it.body)
    if is-foreign(it.body) { sym.lrm } // which keeps a question mark at the title's end
  }),
  muted: (it, render) => text(muted, render(it.body)),
  gap: (it, render) => [ #h(0.4em)],
  sub: (it, render) => sub(render(it.body)),
  sup: (it, render) => super(render(it.body)),
  marks: (it, render) => {
    // An asterisk is raised already.
    show regex("[^*]+"): super.with(typographic: false, size: 0.75em)
    render(it.body)
  },
  smallcaps: (it, render) => smallcaps(render(it.body)),
  underline: (it, render) => underline(render(it.body)),
  strike: (it, render) => strike(render(it.body)),
  code: (it, render) => text(code-size, font: ("DejaVu Sans Mono", ..fonts), render(it.body)),
  link: (it, render) => link(it.url, text(accent, render(it.body))),
  "break": (it, render) => linebreak(),
  // Unlike a break of pages, this may stand inside a list or a template's own block.
  pagebreak: (it, render) => colbreak(weak: true),
  math: (it, render) => {
    show shaped: set text(font: fonts)
    formula(it)
  },
  image: (it, render) => picture(it),
  footnote: (it, render) => {
    let name = label("footnote-" + str(it.number))
    if it.body == none { footnote(name) } else [#footnote(render(it.body))#name]
  },
  paragraph: (it, render) => {
    set align(right) if is-foreign(it.body)
    parbreak() + directed(it.body, render(it.body)) + parbreak()
  },
  section: (it, render) => {
    heading(level: it.level, render(it.title))
    render(it.body)
  },
  label: (it, render) => label-of(render(it.body)),
  list: (it, render) => if it.start == none { list(..it.items.map(render)) } else {
    enum(start: it.start, numbering: it.numbering, ..it.items.map(render))
  },
  definition: (it, render) => {
    block(sticky: true, below: before("detail"), label-of(render(it.title)))
    block(above: before("detail"), pad(..leading(gutter), render(it.body)))
  },
  table: table-of,
  quote: (it, render) => aside(render(it.body)),
  listing: (it, render) => {
    show raw: set text(code-size / 0.8, font: ("DejaVu Sans Mono", ..fonts)) // Typst shrinks code
    aside(directed("", raw(it.text, block: true)))
  },
  // A caption starts under its picture, and may go on to the next page.
  figure: (it, render) => block(width: 100%, align(center, {
    let (first, ..rest) = it.body
    block(sticky: rest != (), width: 100%, render(first))
    render(rest)
  })),
  rule: (it, render) => line(length: 100%, stroke: 0.4pt + muted),
  entries: entries,
  entry: entry,
  references: (it, render) => references(it.items, render),
  legend: (it, render) => block(sticky: true, text(
    small,
    muted,
    it.items.map(item => item.mark + " " + item.meaning).join(h(1.2em)),
  )),
)

// The rules that put dates, numbers and wide tables in the column before the text.
#let margin-rules = (
  entries: entries.with(outdent: 0pt),
  references: (it, render) => references(it.items, render, in-margin: true),
  table: (it, render) => table-of(it, in-margin: true, render.with(
    entries: rules.entries, references: rules.references, table: rules.table,
  )),
)

// Shows a string, a node or an array of them. A named argument replaces the rule for one type:
// render(cv.body, paper: (it, render) => ...)
#let render(content, ..own) = {
  if type(content) == str { return content }
  let (inner, own) = (render.with(..own), own.named())
  let listed = ()
  for node in (if type(content) == array { content } else { (content,) }) + ("",) {
    let is-text = type(node) == str
    // References that follow each other make one list, unless a template shows them its own way.
    if not is-text and (node.type == "paper" or "work" in node) and node.type not in own {
      listed.push(node)
      continue
    }
    if listed != () {
      own.at("references", default: rules.references)((items: listed), inner)
      listed = ()
    }
    if is-text { if node != "" { node } } else if node.type in own {
      own.at(node.type)(node, inner)
    } else if node.type == "entries" and "entry" in own { inner(node.items) } else {
      rules.at(node.type)(node, inner)
    }
  }
}
