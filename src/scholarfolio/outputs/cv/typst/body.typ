// The CV's data, and how each node of it is shown. An author's text arrives as strings and is
// never evaluated, so Typst's own syntax in it stays text.
#import "math.typ": formula

#let cv = json(bytes(sys.inputs.cv))
#let fonts = json(bytes(sys.inputs.fonts))
#let accent = rgb(cv.accent)
#let muted = luma(85)

#let filled(parts) = parts.filter(part => part != () and part != "")
#let is(node, kind) = type(node) == dictionary and node.type == kind

#let entry(it, render) = {
  let title = text(weight: "semibold", render(it.title))
  let facts = filled((it.role, it.at, it.where, it.amount)).map(render).join(", ")
  let body = it.body
  let lines = ()
  if it.title != () and facts != none and it.kind in ("award", "service", "mentoring") {
    lines.push(title + ", " + facts)
  } else {
    if it.title != () { lines.push(title) }
    if facts != none { lines.push(facts) }
  }
  // A bare label, or a bare date, shares its line with the text that follows.
  let is-bare = facts == none and it.note == () and (it.title == () or it.when == "")
  if is-bare and body != () and is(body.first(), "paragraph") {
    let lead = if lines != () { lines.pop() + [ #h(0.4em)] }
    lines.push(lead + render(body.remove(0).body))
  }
  if it.note != () { lines.push(text(muted, render(it.note))) }
  let related = filled(it.related + (it.links,)).map(render).join(" · ")
  if related != none { related = text(9.5pt, muted, related) }
  if body == () and related != none {
    lines.push(related)
    related = none
  }
  block(above: 0.95em, below: 0.95em, width: 100%, {
    set par(spacing: 0.6em)
    block(breakable: false, sticky: body != (), below: 0.6em, grid(
      columns: (1fr, auto),
      column-gutter: if it.when == "" { 0em } else { 1.5em },
      lines.join(linebreak()),
      // Many dates wrap, rather than squeeze the title.
      box(width: if it.when.len() > 36 { 11em } else { auto }, align(end, it.when)),
    ))
    for node in body {
      if is(node, "entries") { pad(left: 1.2em, top: 0.2em, render(node)) } else { render(node) }
    }
    if related != none { block(above: 0.6em, related) }
  })
}

#let paper(it, render) = block(above: 0.8em, below: 0.8em, breakable: it.body != (), grid(
  columns: (2.6em, 1fr),
  text(muted, "[" + str(it.number) + "]"),
  {
    filled((it.authors, it.title, it.details, it.note)).map(render).join(" ")
    if it.award != () { " " + text(accent, weight: "semibold", render(it.award)) }
    if it.links != () { " " + text(9.5pt, render(it.links)) }
    if it.body != () { block(above: 0.6em, render(it.body)) }
  },
))

#let grid-of(it, render) = {
  let cells(rows) = rows
    .flatten()
    .map(cell => table.cell(
      colspan: cell.columns,
      rowspan: cell.rows,
      align: (left: left, center: center, right: right).at(cell.align, default: start),
      render(cell.body),
    ))
  let head = if it.head != () {
    (table.header(..cells(it.head)), table.hline(stroke: 0.4pt))
  } else { () }
  show table.cell: cell => if cell.y < it.head.len() { strong(delta: 200, cell) } else { cell }
  if it.caption != () { block(sticky: true, emph(render(it.caption))) }
  table(
    columns: it.columns,
    stroke: none,
    inset: (x: 0.6em, y: 0.4em),
    table.hline(stroke: 0.6pt),
    ..head,
    ..cells(it.rows),
    table.hline(stroke: 0.6pt),
  )
}

#let picture(it) = {
  let size(value) = if value == none { auto } else { value * 1pt }
  let width = if it.share != none { it.share * 100% } else { size(it.width) }
  let height = if width == auto { size(it.height) } else { auto }
  box(image(it.path, width: width, height: height, alt: it.alt))
}

#let aside(body) = block(
  width: 100%,
  inset: (left: 0.9em, y: 0.3em),
  stroke: (left: 1.5pt + accent.lighten(55%)),
  body,
)

#let rules = (
  emph: (it, render) => emph(render(it.body)),
  strong: (it, render) => strong(render(it.body)),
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
  code: (it, render) => text(0.82em, font: ("DejaVu Sans Mono", ..fonts), render(it.body)),
  link: (it, render) => link(it.url, text(accent, render(it.body))),
  "break": (it, render) => linebreak(),
  math: (it, render) => formula(it),
  image: (it, render) => picture(it),
  footnote: (it, render) => {
    let name = label("footnote-" + str(it.number))
    if it.body == none { footnote(name) } else [#footnote(render(it.body))#name]
  },
  paragraph: (it, render) => parbreak() + render(it.body) + parbreak(),
  section: (it, render) => {
    heading(level: it.level, render(it.title))
    render(it.body)
  },
  label: (it, render) => block(sticky: true, text(weight: "semibold", render(it.body))),
  list: (it, render) => if it.start == none { list(..it.items.map(render)) } else {
    enum(start: it.start, numbering: it.numbering, ..it.items.map(render))
  },
  definition: (it, render) => {
    block(sticky: true, below: 0.55em, text(weight: "semibold", render(it.title)))
    pad(left: 1.2em, render(it.body))
  },
  table: grid-of,
  quote: (it, render) => aside(render(it.body)),
  listing: (it, render) => aside(raw(it.text, block: true)),
  figure: (it, render) => block(width: 100%, breakable: false, align(center, render(it.body))),
  rule: (it, render) => line(length: 100%, stroke: 0.4pt + muted),
  entries: (it, render) => render(it.items),
  entry: entry,
  paper: paper,
  legend: (it, render) => block(sticky: true, text(
    9.5pt,
    muted,
    it.items.map(item => item.mark + " " + item.meaning).join(h(1.2em)),
  )),
)

// Shows a string, a node or an array of them. A named argument replaces the rule for one type:
// render(cv.body, paper: (it, render) => ...)
#let render(content, ..own) = {
  if type(content) == str { return content }
  let inner = render.with(..own)
  for node in if type(content) == array { content } else { (content,) } {
    if type(node) == str { node } else {
      own.named().at(node.type, default: rules.at(node.type))(node, inner)
    }
  }
}
