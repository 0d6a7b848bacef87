// The picture that stands for a page when its link is shared: 1200 by 630 pixels.
#let card = json(bytes(sys.inputs.card))
#let accent = rgb(card.accent)

#set page(
  width: 1200pt,
  height: 630pt,
  margin: 80pt,
  fill: accent.darken(25%),
  background: {
    place(top + right, dx: 240pt, dy: -300pt, circle(radius: 420pt, fill: accent.darken(12%)))
    place(bottom + right, dx: 330pt, dy: 400pt, circle(radius: 380pt, fill: accent))
  },
)
#set text(font: card.fonts, fill: white, hyphenate: false, dir: if card.rtl { rtl } else { ltr })
#set par(leading: 0.5em, spacing: 0pt)

#let words(scale) = {
  set text(scale * 40pt)
  par(text(scale * 88pt, weight: "semibold", card.name))
  v(scale * 36pt)
  if card.name != "" { rect(width: 96pt, height: 6pt, fill: accent.lighten(60%)) }
  for line in card.lines {
    v(scale * 32pt)
    par(text(accent.lighten(88%), line))
  }
}

// The largest size at which all of it fits.
#let fitted = layout(room => {
  let fits(scale) = (
    measure(words(scale), width: room.width).height <= 470pt
      and card.name.split().all(word => (
        word.clusters().len() > 30
          or measure(text(scale * 88pt, weight: "semibold", word)).width <= room.width
      ))
  )
  words(((1, 0.85, 0.7, 0.55).filter(fits) + (0.42,)).first())
})

#let photo = if card.photo != () {
  box(radius: 50%, clip: true, stroke: 8pt + white, image(bytes(card.photo), width: 320pt))
}

#block(height: 100%, breakable: false, grid(
  columns: if photo == none { 1fr } else { (1fr, auto) },
  rows: 100%,
  column-gutter: 56pt,
  align: horizon,
  fitted,
  ..if photo != none { (photo,) },
))
