// The CV's data, and how each node of it is shown. An author's text arrives as strings and is
// never evaluated, so Typst's own syntax in it stays text.
#import "math.typ": formula

#let cv = json(bytes(sys.inputs.cv))
#let fonts = json(bytes(sys.inputs.fonts))
#let accent = rgb(cv.accent)
#let muted = luma(85)

#let filled(parts) = parts.filter(part => part not in ((), "", none))
#let is-a(node, kind) = type(node) == dictionary and node.type == kind

// In a right-to-left document, what has none of its letters, such as a reference, runs the other way.
#let is-rtl = cv.direction == "rtl"
#let is-foreign(it) = is-rtl and regex("[\u{590}-\u{8ff}]") not in json.encode(it)
#let directed(it, body) = if is-foreign(it) { text(dir: ltr, body) } else { body }
#let leading(value) = if is-rtl { (right: value) } else { (left: value) }

#let entry(it, render) = {
  let (lines, body) = (it.opening.map(render), it.rest)
  let related = if it.closing != () { text(9.5pt, muted, render(it.closing)) }
  if body == () and related != none {
    lines.push(filled((if lines != () { lines.pop() }, related)).join[ #h(0.4em)])
    related = none
  }
  let space = if body != () { 1.25em } else if lines.len() > 1 { 1.05em } else { 0.8em }
  // Many dates wrap, rather than squeeze the title.
  let is-long = it.when.len() > 36
  block(above: space, below: space, width: 100%, {
    set par(spacing: 0.65em)
    // Text that has moved up beside the title may be of any length.
    block(breakable: body.len() < it.body.len(), sticky: body != (), {
      let beside = if is-long { lines.len() } else { calc.min(1, lines.len()) }
      block(below: 0.55em, grid(
        columns: (1fr, if is-long { 11em } else { auto }),
        column-gutter: if it.when == "" { 0em } else { 1.5em },
        lines.slice(0, beside).join(linebreak()), align(end, it.when),
      ))
      lines.slice(beside).join(linebreak())
    })
    for node in body {
      if is-a(node, "entries") { pad(..leading(1.2em), top: 0.3em, render(node)) } else { render(node) }
    }
    if related != none { block(related) }
  })
}

#let paper(it, render) = {
  let paper = cv.papers.at(it.key)
  let gutter = if it.number == 0 { 1.5em } else if cv.papers.len() < 100 { 2.4em } else { 2.9em }
  // A title is a link, but a page of coloured titles is hard to read.
  let plain(it, render) = link(it.url, render(it.body))
  let unbroken(it, render) = box(link(it.url, text(accent, render(it.body))))
  let parts = (
    render(paper.authors),
    render(paper.title, link: plain),
    render(paper.details),
    if paper.note != () { render(paper.note) },
    if paper.award != () { text(accent, weight: "semibold", render(paper.award)) },
    if paper.links != () { text(9.5pt, render(paper.links, link: unbroken)) },
  )
  let number = if it.number != 0 { box(width: gutter, text(muted, "[" + str(it.number) + "]")) }
  block(spacing: 0.85em, breakable: false, width: 100%, directed(paper.title, par(
    hanging-indent: gutter,
    number + filled(parts).join(" "),
  )))
  if it.body != () { block(above: 0.6em, inset: leading(gutter), render(it.body)) }
}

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
  inset: (..leading(0.9em), y: 0.3em),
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

#let rules = (
  emph: (it, render) => emph(render(it.body)),
  strong: (it, render) => strong(render(it.body)),
  title: (it, render) => text(weight: "semibold", render(it.body)),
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
  code: (it, render) => text(0.82em, font: ("DejaVu Sans Mono", ..fonts), render(it.body)),
  link: (it, render) => link(it.url, text(accent, render(it.body))),
  "break": (it, render) => linebreak(),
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
  label: (it, render) => block(sticky: true, below: 0.6em, text(weight: "semibold", render(it.body))),
  list: (it, render) => if it.start == none { list(..it.items.map(render)) } else {
    enum(start: it.start, numbering: it.numbering, ..it.items.map(render))
  },
  definition: (it, render) => {
    block(sticky: true, below: 0.55em, text(weight: "semibold", render(it.title)))
    pad(..leading(1.2em), render(it.body))
  },
  table: grid-of,
  quote: (it, render) => aside(render(it.body)),
  listing: (it, render) => {
    show raw: set text(font: ("DejaVu Sans Mono", ..fonts))
    aside(directed("", raw(it.text, block: true)))
  },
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
