// Mathematics, built from the tree that maths/tree.py makes.

#let variants = (
  normal: math.upright,
  italic: math.italic,
  bold: it => math.bold(math.upright(it)),
  bold-italic: math.bold,
  double-struck: math.bb,
  script: math.cal,
  bold-script: it => math.bold(math.cal(it)),
  fraktur: math.frak,
  bold-fraktur: it => math.bold(math.frak(it)),
  sans-serif: it => math.sans(math.upright(it)),
  sans-serif-italic: math.sans,
  monospace: math.mono,
)

#let wrappers = (
  fenced: math.lr,
  overline: math.overline,
  underline: math.underline,
  overbrace: math.overbrace,
  underbrace: math.underbrace,
  cancel: math.cancel,
  phantom: hide,
  box: body => box(stroke: 0.4pt, inset: (x: 2pt), outset: (y: 3pt), math.equation(body)),
)

#let part(it) = {
  if it == none { return none }
  if type(it) == str { return [#symbol(it)] }
  if type(it) == array { return [] + for each in it { part(each) } }
  let kind = it.type
  let body = part(it.at("body", default: none))
  let above = part(it.at("above", default: none))
  let below = part(it.at("below", default: none))
  if kind in wrappers {
    wrappers.at(kind)(body)
  } else if kind == "text" {
    [#it.text]
  } else if kind == "operator" {
    math.op(it.text, limits: it.limits)
  } else if kind == "variant" {
    variants.at(it.name, default: body => body)(body)
  } else if kind == "scripts" {
    math.attach(if it.limits { math.limits(body) } else { body }, t: above, b: below)
  } else if kind == "primes" {
    math.attach(body, tr: math.primes(it.count))
  } else if kind == "accent" {
    math.accent(body, it.mark)
  } else if kind == "negated" {
    math.class("relation", [#symbol(it.body + "\u{338}")])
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
    let rows = it.rows.map(row => row.map(part))
    math.mat(delim: none, align: if it.left { left } else { center }, column-gap: 1em, ..rows)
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
