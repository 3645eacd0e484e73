// Every string in `r` is data. Typst shows a string as it is, so nothing in it can be markup.
#let r = json(bytes(sys.inputs.report))
#let (amber, teal, grey) = (rgb("#b05f10"), rgb("#0f6f6b"), rgb("#5d6672"))

#set document(title: r.kind)
#set page(
  paper: "a4",
  margin: (x: 2cm, top: 1.9cm, bottom: 2cm),
  footer: context text(8.5pt, grey)[#r.footer #h(1fr) Page #counter(page).display("1 of 1", both: true)],
)
#set text(size: 10.5pt, lang: "en")
#set heading(numbering: "1")
#show heading: set block(above: 1.3em, below: 0.7em)
#show heading.where(level: 1): set text(12.5pt)
#show heading.where(level: 2): set text(10.5pt)
#set table(stroke: (x, y) => (bottom: 0.4pt + luma(200)), inset: 4pt)
#set table.cell(breakable: false)
#show table: set text(9pt)

// Underlines as well as colours, so that a grey copy still shows the two directions.
#let shaded(words, level) = if level == 0 { words } else {
  let (colour, dash) = if level > 0 { (amber, "solid") } else { (teal, "densely-dotted") }
  let fill = colour.transparentize(if calc.abs(level) == 2 { 58% } else { 84% })
  let stroke = (paint: colour, thickness: 0.8pt, dash: dash)
  highlight(fill: fill, underline(stroke: stroke, offset: 2pt, evade: false, words))
}

#let is-hash(value) = value.match(regex("^[0-9a-f]{64}$")) != none
#let cell(value) = if is-hash(value) { text(font: "DejaVu Sans Mono", 6.5pt, value) } else { value }

// A column of hashes is too wide for paper, so each goes under its row's first long cell.
#let show-table(b) = {
  let at = b.header.position(title => title == "SHA-256")
  let kept = range(b.header.len()).filter(index => index != at)
  let under = if at != none { at - 1 }
  let title(i) = if i == under { b.header.at(i) + ", and SHA-256" } else if kept.len() > 6 {
    b.header.at(i).replace(" ", "\n", count: 1)
  } else { b.header.at(i) }
  block(breakable: b.rows.len() > 9 or b.rows.flatten().any(value => value.len() > 300), table(
    columns: kept.map(i => if i == under { 14fr } else if b.shares.at(i) > 0 { b.shares.at(i) * 1fr } else { auto }),
    align: kept.map(i => if b.are_numbers.at(i) and i != under { right } else { left }),
    table.header(..kept.map(i => strong(title(i)))),
    ..b.rows.map(row => kept.map(i => if i == under and row.at(at) != "" [#row.at(i) \ #cell(row.at(at))] else {
      // A cell that is longer than a page must break.
      table.cell(breakable: row.at(i).len() > 600, cell(row.at(i)))
    })).flatten(),
  ))
}

#text(18pt, weight: "bold", r.kind)
#if r.title != "" [\ #text(13pt, r.title)]
#if sys.inputs.notice != "" { block(text(9pt, amber, sys.inputs.notice)) }

#for (index, b) in r.blocks.enumerate() {
  if b.type == "Heading" {
    if b.on_new_page { pagebreak(weak: true) }
    heading(level: b.level, numbering: if b.level == 1 { "1" }, b.text)
  } else if b.type == "Paragraph" {
    let body = [#if b.lead != "" [#strong(b.lead) ]#b.text]
    let next = r.blocks.at(index + 1, default: (type: none)).type
    let introduces = next in ("Table", "Points", "Shaded") and b.text.len() < 600
    block(sticky: introduces, if b.is_small { text(9pt, grey, body) } else { body })
  } else if b.type == "Points" {
    if b.are_numbered { enum(..b.items) } else { list(..b.items) }
  } else if b.type == "Result" {
    block(width: 100%, inset: 10pt, radius: 3pt, fill: luma(245))[
      #text(14pt, weight: "bold", b.headline)

      #b.text
    ]
  } else if b.type == "Table" {
    show-table(b)
  } else if b.type == "Figure" {
    block(breakable: false)[
      #image(bytes(b.png), width: 100%, alt: b.caption)
      #v(-0.6em)
      #text(9pt, grey, b.caption)
    ]
  } else {
    par(leading: 0.75em, text(9.5pt, for (words, level) in b.stretches { shaded(words, level) }))
  }
}
