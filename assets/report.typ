// Every string in `r` is data. Typst shows a string as it is, so nothing in it can be markup.
#let r = json(bytes(sys.inputs.report))
#let result = r.result
#let (amber, teal, grey) = (rgb("#b05f10"), rgb("#0f6f6b"), rgb("#5d6672"))

#set document(title: "Authorship comparison report")
#set page(
  paper: "a4",
  margin: (x: 2.2cm, y: 2.2cm),
  footer: context text(8.5pt, grey)[
    POSNoise Workbench, #r.date #h(1fr) Page #counter(page).display("1 of 1", both: true)
  ],
)
#set text(size: 10.5pt, lang: "en")
#set heading(numbering: "1")
#show heading: set block(above: 1.5em, below: 0.8em)
#show heading.where(level: 1): set text(12.5pt)
#set table(stroke: (x, y) => (bottom: 0.4pt + luma(200)), inset: (x: 4pt, y: 4pt))
#show table: set text(9.5pt)
#let head(..cells) = table.header(..cells.pos().map(strong))
#let small(body) = text(9pt, grey, body)
#let mono(value) = text(font: "DejaVu Sans Mono", 7pt, value)

// Underlines as well as colours, so that a grey copy still shows the two directions.
#let shaded(words, level) = if level == 0 { words } else {
  let (colour, dash) = if level > 0 { (amber, "solid") } else { (teal, "densely-dotted") }
  let fill = colour.transparentize(if calc.abs(level) == 2 { 58% } else { 84% })
  highlight(fill: fill, underline(stroke: (paint: colour, thickness: 0.8pt, dash: dash), offset: 2pt, evade: false, words))
}

#let ruler(log10-lr) = block(width: 100%, height: 1.45cm, {
  let at(value) = (calc.clamp(value, -3, 3) + 3) / 6 * 100%
  let edges = (-3, -2, -1, -0.301, 0.301, 1, 2, 3)
  let names = ("mod. strong", "moderate", "weak", "neither", "weak", "moderate", "mod. strong")
  for (index, name) in names.enumerate() {
    let colour = if index < 3 { teal } else if index > 3 { amber } else { grey }
    place(dx: at(edges.at(index)), dy: 0.42cm, box(
      width: at(edges.at(index + 1)) - at(edges.at(index)),
      height: 0.55cm,
      fill: colour.transparentize(88% - 14% * calc.abs(index - 3)),
      align(center + horizon, text(8pt, name)),
    ))
  }
  for (edge, label) in edges.slice(1, -1).zip(("1/100", "1/10", "1/2", "2", "10", "100")) {
    place(dx: at(edge) - 1cm, dy: 1.08cm, box(width: 2cm, align(center, text(8pt, label))))
  }
  place(left, dy: 1.08cm, text(8pt, teal)[Different authors])
  place(right, dy: 1.08cm, text(8pt, amber)[Same author])
  place(dx: at(log10-lr) - 4pt, dy: 0.12cm, polygon(fill: black, (0pt, 0pt), (8pt, 0pt), (4pt, 8pt)))
})

#let habits(found) = if found.len() == 0 [None stands out.] else {
  table(
    columns: (1fr, auto, auto, auto),
    align: (left, right, right, right),
    head[Habit, with examples (Q questioned, K known)][Questioned][Known][Population],
    ..found.map(habit => (
      table.cell(breakable: false, {
        habit.name
        for (side, before, match, after) in habit.examples {
          linebreak()
          small[#side: …#before#strong(match)#after…]
        }
      }),
      ..habit.rates,
    )).flatten(),
  )
}

#text(19pt, weight: "bold")[Authorship comparison report]
#if r.title != "" [\ #text(13pt, r.title)]

= The question

Who wrote the questioned text? Two propositions were weighed against each other:

+ It is by #r.propositions.at(0) (the candidate).
+ It is by #r.propositions.at(1).

= The result

#block(width: 100%, inset: 11pt, radius: 3pt, fill: luma(245), breakable: false)[
  #text(15pt, weight: "bold", r.headline)
  #if result != none [#h(1fr) Likelihood ratio #text(15pt, weight: "bold", result.ratio)]

  #r.statement

  #if result != none [
    #ruler(result.log10_lr)
    #small[The wording follows the #result.scale, from the European Network of Forensic Science Institutes.]
  ]
]

#if result != none [
  *Compared with whom.* #result.population

  *How often the method misleads.* It was tried on cases whose true authors are known.
  #result.track_record

  *What it does not say.* #result.caution Style alone should never decide a case.
] else [
  No ratio is given. This says nothing for or against the candidate.
]

#let flagged = r.checks.filter(check => check.flagged)
#if flagged.len() > 0 [
  *Warnings:* #flagged.map(check => lower(check.title)).join(", "). See @checks.
]

= The items

#table(
  columns: (auto, 1fr, auto, auto),
  align: (left, left, right, right),
  head[Role][Name, and SHA-256 fingerprint of the item as received][Words][Of prose],
  ..r.items.map(((role, name, words, prose, hash)) => (role, [#name \ #mono(hash)], words, prose)).flatten(),
)

#if r.left_out.len() > 0 [
  #block(sticky: true)[Only the writers' own prose was compared. This was left out, on both sides together:]
  #table(
    columns: (1fr, auto, auto),
    align: (left, right, right),
    head[Kind][Passages][Words],
    ..r.left_out.flatten(),
  )
]

#if r.notes.trim() != "" [
  = The analyst's notes

  #r.notes
]

= Checks and warnings <checks>

#for check in r.checks [
  #block[
    #if check.flagged { text(amber)[*Warning: #lower(check.title).*] } else [*#check.title.*]
    #check.finding
    #list(..check.examples.map(small), ..if check.more > 0 { (small[and #check.more more],) })
  ]
]

#if r.ranking.len() > 0 [
  = All candidates

  #r.ranking_conclusion
  #table(columns: (1fr, auto, auto), head[Candidate][Ratio][Result], ..r.ranking.flatten())
  #list(..r.ranking_warnings.map(((name, warning)) => small[Warning for #name: #warning]))
]

#if result != none [
  = The evidence

  Words that carry the topic were replaced by their word class (POSNoise), so that only grammar,
  small words and punctuation were compared. The ratio is the product of these factors. One above 1
  speaks for the candidate. #if result.is_bounded [The product was then cut to what the validation supports.]

  #table(columns: (1fr, auto), align: (left, right), ..result.parts.flatten())

  Thousands of patterns contribute a little each. The heaviest are below, as uses per 1,000 words
  and punctuation marks. No single one proves anything, and strangers share some by chance.

  #heading(level: 2, numbering: none)[Habits that speak for the candidate]
  #habits(result.at("for"))
  #heading(level: 2, numbering: none)[Habits that speak against the candidate]
  #habits(result.against)

  #heading(level: 2, numbering: none)[The questioned text]
  #block(sticky: true, small[
    #shaded("For the candidate", 2) and #shaded("against", -2), from the first two factors. Darker is
    heavier within this text. What the text lacks cannot be shaded.
    #if result.is_shortened [Only the opening is shown.]
  ])
  #par(leading: 0.75em, text(9.5pt, for (words, level) in result.shading { shaded(words, level) }))

  = Validation

  #result.basis

  #block(breakable: false, table(
    columns: (1fr, auto, auto),
    align: (left, right, right),
    head[Result][Cases by one author][Cases by different authors],
    ..result.outcomes.map(row => row.slice(0, 3).map(if row.at(3) { strong } else { text })).flatten(),
  ))

  The overall cost of error (Cllr) is #result.cllr, where 0 is perfect and 1 is no better than giving
  no answer. With the best possible calibration it would be #result.cllr_min (Cllr-min).
]

= Changes made to the texts

#block(sticky: true)[The originals are kept as they came.]
#if r.changes.len() == 0 [Nothing was changed.] else {
  table(columns: (1fr, 2fr), head[Item][Change], ..r.changes.flatten())
}

= Limits

- The method is for English prose, and assumes that each text has one author.
- It cannot detect imitation, disguise, translation, heavy editing or machine-written text.
- One person writes differently in different kinds of text, and over the years. If the two sides
  differ in kind, support for different authors means little.
- Where writers follow a house style or a template, strangers look alike, and errors can be more
  common than in the validation. Reference texts by other such writers guard against that.

= Versions

#table(
  columns: (auto, 1fr),
  ..r.versions.map(((name, value)) => (name, if value.len() == 64 { mono(value) } else { value })).flatten(),
)
