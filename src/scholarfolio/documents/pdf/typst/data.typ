// The document's data and design, and the lengths that follow from them.
#let cv = json(bytes(sys.inputs.cv))
#let design = json(bytes(sys.inputs.design))
#let fonts = json(bytes(sys.inputs.fonts))
#let document-title = cv.name + " – " + cv.labels.cv
#let accent = rgb(cv.accent)
#let muted = rgb(design.muted)

// The design's lengths are in points. In ems, they also suit a template's own size.
#let ems(points) = points / design.size * 1em
#let small = ems(design.small)
#let gutter = ems(design.gutter)
#let column = design.column * 1pt

// A line reaches from its baseline to this height, and the rest of the design's leading lies
// between lines. `descent` is the part of that which belongs to the line above.
#let top-edge = 0.65em
#let descent = 0.27em
#let line-gap = design.leading * 1em - top-edge
#let before(style) = line-gap + ems(design.styles.at(style).before)

#let filled(parts) = parts.filter(part => part not in ((), "", none))
#let is-a(node, kind) = type(node) == dictionary and node.type == kind

// Splits an array wherever the key of its items changes.
#let runs(items, key) = {
  let (made, last) = ((), none)
  for item in items {
    let this = key(item)
    if made != () and this == last { made.last().push(item) } else { made.push((item,)) }
    last = this
  }
  made
}

// In a right-to-left document, what has none of its letters, such as a reference, runs the other way.
#let is-rtl = cv.direction == "rtl"
#let is-foreign(it) = is-rtl and regex("[\u{590}-\u{8ff}]") not in json.encode(it)
#let directed(it, body) = if is-foreign(it) { text(dir: ltr, body) } else { body }
#let leading(value) = if is-rtl { (right: value) } else { (left: value) }

// A list with no marks, which tells a screen reader where each item starts. In a list of
// bullets, an item's own bullets would count as nested ones. Typst sets a list twice unless it is
// in a block of a given width.
#let unmarked(style, items) = block(width: 100%, above: before(style), below: before("text"), enum(
  numbering: _ => none, full: false, tight: false,
  indent: 0pt, body-indent: 0pt, spacing: before(style),
  ..items,
))
