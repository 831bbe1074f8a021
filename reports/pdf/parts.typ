#let grey = rgb("#5b6672")
#let wash = rgb("#f4f7fa")
#let blue = rgb("#0072b2")

#show heading.where(level: 1): it => block(above: 2.4em, below: 1em, text(fill: blue, size: 19pt, it))
#show heading.where(level: 2): set block(above: 1.7em, below: 0.9em)
#show link: set text(fill: blue)
#show raw: set text(tracking: 0.4pt)
#show table: set text(size: 9pt, hyphenate: false)
#show table: set par(justify: false)
#show table.cell.where(y: 0): strong

#let subject(name, size) = block(sticky: true, text(size: 9pt, fill: grey)[#strong(name) · #size])

#let exhibit(body) = layout(size => {
  set table(inset: (x: 6pt, y: 3.5pt), stroke: (bottom: 0.4pt + rgb("#dde3e9")))
  // Only a long table may break across pages.
  let tall = measure(body, width: size.width).height > 11cm
  block(width: 100%, breakable: tall, inset: (y: 0.5em), body)
})

#let caption(methods, body) = text(size: 9pt, fill: grey)[#strong(smallcaps(methods)) #h(0.3em) #body]

#let notice(body) = block(width: 100%, stroke: (left: 2pt + blue), inset: 8pt, text(size: 10pt, body))

#let command(line) = block(width: 100%, fill: wash, inset: 7pt, radius: 3pt, {
  set par(justify: false)
  raw(line)
})

#let finding(figure, label, body) = block(width: 100%, fill: wash, inset: 9pt, breakable: false, {
  set par(justify: false)
  grid(
    columns: (4.4cm, 1fr),
    gutter: 10pt,
    [#text(size: 15pt, fill: blue, strong(figure)) \ #text(size: 9pt, fill: grey, label)],
    text(size: 10pt, body),
  )
})

#let boards(..rows) = grid(
  columns: rows.pos().map(_ => 1fr),
  align: center,
  ..rows.pos().map(((drawing, pattern, missed)) => stack(
    spacing: 8pt,
    image(bytes(drawing), width: 1.8cm),
    raw(pattern.clusters().join(" ")),
    text(fill: rgb("#a84300"), raw(missed)),
  )),
)
