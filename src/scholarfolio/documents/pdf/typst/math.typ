// Mathematics, built from the tree that maths/tree.py makes.

#let styles = (bold: math.bold, italic: math.italic, monospace: math.mono)

#let spans = (
  overline: math.overline,
  underline: math.underline,
  overbrace: math.overbrace,
  underbrace: math.underbrace,
  overbracket: math.overbracket,
  underbracket: math.underbracket,
  overparen: math.overparen,
  underparen: math.underparen,
)

#let wrappers = (
  upright: math.upright,
  middle: math.mid,
  long: math.stretch,
  cancel: math.cancel,
  phantom: hide,
  box: body => box(stroke: 0.4pt, inset: (x: 2pt), outset: (y: 3pt), math.equation(alt: "□", body)),
)

#let sign(it) = if it.clusters().len() == 1 [#symbol(it)] else [#it]

// A side with no bracket gets one of no width, so that the other is not taken for both.
#let fence(it, class) = if it == "" { math.class(class, []) } else { math.class(class, sign(it)) }

#let matrix(it, rows) = {
  if it.sides == () { return [] }
  let cell(body, n) = {
    let shown = if it.display { math.display(body) } else { body }
    // In a matrix, what follows an alignment point is set flush left.
    let point = $&$.body
    (left: point + shown, center: shown, right: shown + point).at(it.sides.at(n))
  }
  math.mat(
    delim: none,
    column-gap: 1em,
    row-gap: if it.display { 0.5em } else { 0.2em },
    augment: (
      vline: it.column_rules.filter(n => n < it.sides.len()),
      hline: it.row_rules.filter(n => 0 < n and n < rows.len()),
    ),
    ..rows.map(row => row.enumerate().map(((n, body)) => cell(body, n))),
  )
}

#let part(it) = {
  if it == none { return none }
  if type(it) == str { return sign(it) }
  if type(it) == array { return [] + for each in it { part(each) } }
  let kind = it.type
  let body = part(it.at("body", default: none))
  let above = part(it.at("above", default: none))
  let below = part(it.at("below", default: none))
  if kind in wrappers {
    wrappers.at(kind)(body)
  } else if kind == "text" {
    it.styles.fold([#it.text], (body, name) => styles.at(name)(body))
  } else if kind == "colour" {
    // As on a page, a pale colour is darkened until it can be read on white.
    let (lightness, chroma, hue, _) = oklch(rgb(it.value)).components()
    text(fill: rgb(if lightness > 50% { oklch(50%, chroma, hue) } else { it.value }), body)
  } else if kind == "fenced" {
    math.lr(fence(it.open, "opening") + body + fence(it.close, "closing"))
  } else if kind == "spanned" {
    spans.at(it.shape)(body)
  } else if kind == "scripts" {
    let base = if it.limits == none { body } else if it.limits { math.limits(body) } else {
      math.scripts(body)
    }
    math.attach(base, t: above, b: below)
  } else if kind == "primes" {
    math.attach(body, tr: math.primes(it.count))
  } else if kind == "accent" {
    math.accent(body, it.mark)
  } else if kind == "fraction" {
    math.frac(above, below)
  } else if kind == "stack" {
    math.vec(delim: none, above, below)
  } else if kind == "root" {
    math.root(part(it.index), body)
  } else if kind == "big" {
    math.stretch(body, size: it.size * 1em)
  } else if kind == "space" {
    h(it.width * 1em)
  } else if kind == "aligned" {
    [] + it.rows.map(row => row.map(part).join($&$.body)).join(linebreak())
  } else {
    matrix(it, it.rows.map(row => row.map(part)))
  }
}

#let formula(it) = {
  let number = it.at("number", default: none)
  let made = math.equation(block: it.block, alt: it.latex, part(it.parts))
  if not it.block { return made }
  // One that is wider than the page is made to fit.
  let fitted = layout(room => {
    let ratio = room.width / calc.max(measure(made).width, 1pt)
    if ratio < 1 { scale(ratio * 100%, reflow: true, box(width: room.width / ratio, made)) } else {
      block(width: 100%, made)
    }
  })
  grid(columns: (1fr, auto), align: horizon, fitted, if number != none [~(#number)])
}
