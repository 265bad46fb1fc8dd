// What rendered prose, maths, code, tables and figures need.

#let dbcode(body) = text(font: "DejaVu Sans Mono", size: 0.85em, body)
#let dbspace(width) = h(width)
#let dbboxed(body) = box(stroke: 0.4pt, inset: (x: 0.25em), outset: (y: 0.3em), $body$)

#let dbshrink(body, room) = {
  let width = measure(body).width
  if width <= room { body } else { scale(room / width * 100%, reflow: true, box(width: width, body)) }
}

// A piece of maths, shrunk if it is wider than the line.
#let dbfit(body) = layout(room => dbshrink(body, room.width))

// Displayed maths, which may break between its pieces.
#let dbequation(..pieces) = {
  let pieces = pieces.pos()
  set par(justify: false, leading: 0.7em, spacing: 0.9em)
  set text(top-edge: "bounds", bottom-edge: "bounds")
  // A lone piece that is known to fit needs no box, and most equations are one.
  if pieces.len() == 1 and pieces.first().func() == math.equation {
    par(first-line-indent: (amount: 1.5em, all: true), pieces.first())
  } else {
    block(inset: (left: 3em), h(-1.5em) + pieces.map(box).join(sym.zws))
  }
}

// `shares` gives each column `auto`, or the share of the line within which its text wraps.
// Measuring is slow, so it is left out where the width `at-most` already fits.
#let dbtable(shares, aligns, header, at-most: 100em, breakable: false, ..cells) = block(
  width: 100%,
  breakable: breakable,
  layout(room => {
    set par(justify: false)
    let body(zoom) = {
      set text(size: zoom * 1em)
      table(
        columns: shares.map(share => if share == auto { auto } else { zoom * share * room.width + 1em }),
        align: aligns,
        stroke: none,
        inset: (x: 0.5em, y: 0.35em),
        table.hline(stroke: 0.8pt),
        ..if header != () { (table.header(..header.map(strong), table.hline(stroke: 0.5pt)),) },
        ..cells,
        table.hline(stroke: 0.8pt),
      )
    }
    // Smaller type, unlike scaling, still lets the table break across pages.
    let full = body(1)
    let width = if 1.3 * at-most.to-absolute() <= room.width { 0pt } else { measure(full).width }
    align(center, if width <= room.width { full } else { body(room.width / width) })
  }),
)

#let dbpath(colour, width, dash, fill, ..points) = {
  let pen = (paint: rgb(colour), thickness: width, join: "round", dash: if dash != () { dash })
  let (first, ..rest) = points.pos()
  place(if fill == none {
    curve(stroke: pen, curve.move(first), ..rest.map(curve.line))
  } else {
    polygon(stroke: pen, fill: rgb(fill), ..points)
  })
}

// Text whose baseline starts, is centred or ends at a point. The wide box keeps it on one line.
#let dblabel(x, y, side, angle, words) = {
  let shift = if side == left { 0pt } else if side == center { 1000pt } else { 2000pt }
  let label = block(width: 2000pt, align(side, words))
  if angle == 0deg { return place(dx: x - shift, dy: y, label) }
  place(dx: x, dy: y, rotate(angle, box(width: 0pt, height: 0pt, place(dx: -shift, label))))
}

// A figure grows with type larger than 12 points, and shrinks to fit the line.
#let dbfigure(width, height, size, alt, ..parts) = figure(alt: alt, numbering: none, layout(room => {
  let zoom = calc.min(room.width / width, if text.size > 12pt { text.size / 11pt } else { 1 })
  set text(size: size, top-edge: "baseline", bottom-edge: "baseline")
  set par(justify: false)
  let drawing = block(width: width, height: height, breakable: false, align(left + top, parts.pos().join()))
  if zoom == 1 { drawing } else { scale(zoom * 100%, reflow: true, drawing) }
}))

// A picture grows with type larger than 12 points, and shrinks to fit the line.
#let dbpicture(width, file) = layout(room => image(
  file,
  width: calc.min(room.width, if text.size > 12pt { 1.3 * width } else { width }),
))

// A picture or code whose top is level with the line's.
#let dbhang(body) = box(baseline: (at: top, shift: -0.7em), inset: (bottom: 0.2em), body)

// Code: the length of its longest line, and each line as (text, colour) pairs. A character is
// 0.602 em wide. The type shrinks by up to a quarter to fit, and then lines wrap.
#let dblines(length, lines) = layout(room => {
  let size = calc.clamp(room.width / (0.603pt * length), 0.64 * text.size.pt(), 0.85 * text.size.pt())
  let limit = calc.max(8, calc.floor(calc.min(length, room.width / (0.6025pt * size))))
  set text(font: "DejaVu Sans Mono", size: size * 1pt, ligatures: false, dir: ltr)
  set par(justify: false, leading: 0.5em)
  let paint(tokens) = sym.zws + tokens.map(((words, colour)) => text(rgb(colour), words.replace(" ", "\u{a0}"))).join()
  let wrap(tokens) = {
    let cells = tokens.map(((words, colour)) => words.clusters().map(c => (c, colour))).sum(default: ())
    if cells.len() <= limit { return paint(tokens) }
    let rest = cells.slice(limit).chunks(limit - 4).map(row => paint((("  ↪ ", "#777"), ..row)))
    (paint(cells.slice(0, limit)), ..rest).join(linebreak())
  }
  align(left, lines.map(if length <= limit { paint } else { wrap }).join(linebreak()))
})
#let dblisting(length, breakable: false, ..lines) = block(
  width: 100%, breakable: breakable, inset: (left: 1em), dblines(length, lines.pos()),
)
#let dblistingbox(length, ..lines) = dbhang(dblines(length, lines.pos()))
