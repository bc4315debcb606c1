#let qg-tagged = sys.inputs.at("tagged", default: "") == "true"
#let qg-careful = sys.inputs.at("careful", default: "") == "true"

<% block page %>
#let qg-page = <<( "(width: 210mm, height: 297mm)" if exam.paper == "a4" else "(width: 8.5in, height: 11in)") | typ >>
#let qg-margin = (x: 22mm, top: 22mm, bottom: 23mm)
<% endblock %>
#set page(..qg-page, margin: qg-margin, header-ascent: 5mm, footer-descent: 6.8mm)
// Problems are not in the language of the labels, so no word is hyphenated.
#set text(size: 11pt, top-edge: .75em, bottom-edge: -.25em, hyphenate: false, overhang: false,
  lang: << language | quoted >>, font: << fonts >>)
#set par(justify: true, linebreaks: "simple", leading: .235em, spacing: .6em)
#set table(stroke: .4pt, inset: (x: .55em, y: .26em))
#set document(date: none)

// Large print defines these again. Lengths are in ems so that they grow with it.
#let (small, tiny) = (10pt, 9pt)
#let lesser = text
#let qg-mm = .2577em
#let qg-large = 18.15pt
#let qg-line = qg-page.width - 2 * qg-margin.x
#let qg-height = qg-page.height - qg-margin.top - qg-margin.bottom

// Marks say where questions begin, and where things end that might not fit.
#let qg-mark(value) = [#metadata(value)<qg-mark>]
#let qg-edges = (none, auto)
#let (qg-edge, qg-kept-edge) = qg-edges.map(qg-mark)
#let qg-report() = context {
  let (wide, tall, shrunk, question, kept) = ((), (), (), 0, 0)
  for mark in query(selector(<qg-mark>).or(<qg-scale>)) {
    if mark.label == <qg-scale> { shrunk.push((question, mark.value)) }
    else if mark.value not in qg-edges { question = mark.value } else {
      let at = mark.location().position()
      let (x, y) = (at.x - qg-margin.x - qg-line, at.y - qg-margin.top - qg-height)
      if x > 1pt { wide.push((question, x.pt())) }
      // Until it is measured, what is taller than the page may claim to fill it exactly.
      let fills = mark.value == auto and at.page > kept and y > -.001pt and not qg-careful
      if y > 1pt or fills { tall.push((question, y.pt())) }
      if mark.value == auto { kept = at.page }
    }
  }
  let report = json.encode((pages: here().page(), wide: wide, tall: tall, shrunk: shrunk), pretty: false)
  let _ = text(font: "quizgen-report " + report, "")
}
#let qg-refuse(..why) = assert(false, message: "quizgen " + json.encode(why.pos(), pretty: false))

// What screen readers need. It changes nothing that is printed.
#let qg-pause = if qg-tagged [~]
#let qg-end-paragraph = if qg-tagged { parbreak() }
#let qg-said(words, equation) = math.equation(alt: words, equation.body)
#let qg-title(level, body) = if qg-tagged {
  show heading: it => it.body
  show heading: set text(size: 1em / (1.4, 1.2, 1).at(level - 1), weight: "regular")
  heading(level: level, body)
} else { body }

#let qg-mono = text.with(font: "DejaVu Sans Mono", size: .86em)
#let qg-script(shift, plain, typed, size: .72em) = {
  let shifted = shift(typographic: false, size: size, plain)
  if qg-tagged { math.equation(alt: typed, box(shifted)) } else { shifted }
}
#let qg-data = text.with(style: "normal")
#let qg-bold = text.with(weight: "bold")
#let qg-italic = text.with(style: "italic")
#let qg-ragged(body) = { set par(justify: false); body }
#let qg-rule(weight, ..spacing) = block(..spacing, sticky: true, line(length: 100%, stroke: weight))
#let qg-section(level: 2, size: 1.09em, body) = block(sticky: true,
  qg-title(level, qg-ragged(text(size, weight: "bold", body))))

#let qg-numbered(page, pages) = [<< labels.page | around("#page;", "#pages;") >>]
// Typst reuses a block only under the same styles, so no document sets up its own page: each leaves
// the words of its footer to be looked up. A page that a question runs on to says so.
#set page(
  header: context {
    let next = query(selector(<qg-mark>).after(here())).at(0, default: none)
    if next != none and next.value in qg-edges {
      for mark in query(selector(<qg-mark>).before(here())).rev() {
        let number = mark.value
        if number in qg-edges { continue }
        for footer in query(<qg-footer>) {
          if number != 0 { text(footer.value.size, style: "italic")[<< labels.continued | around("#number;") >>] }
        }
        break
      }
    }
  },
  footer: context for footer in query(<qg-footer>) {
    let (size, title, code) = footer.value
    set text(size)
    place(line(length: 100%, stroke: .3pt))
    place(dy: 4pt, title)
    place(right, dy: 4pt, code + qg-numbered(..counter(page).get(), ..counter(page).final()))
  },
)
#let qg-document(title, footer, code, size: 11pt, body) = {
  let (small, code) = if size > 11pt { (size, code + h(1em)) } else { (9pt, code + h(2em)) }
  set document(title: title) if qg-tagged
  set text(size)
  context {
    // The footer's title is left out if there is no room for it.
    let fits = measure(text(small, footer + h(1em) + code + qg-numbered(88, 88))).width < qg-line
    [#metadata((size: small, title: if fits { footer }, code: code))<qg-footer>]
  }
  body
}
// After this, a page's room for working does not stretch.
#let qg-rest = v(1000fr)
#let qg-new-page() = qg-rest + pagebreak()

// What is kept together, unless it is taller than a page. A run of sticky ones moves to the next
// page as one, and breaks only if it began at the top: so a question stays whole if it can.
// Once any of it has had to break, the rest has no reason to leave the page.
#let qg-is-broken = state("qg-is-broken", false)
#let qg-keep(above: 0pt, sticky: false, indent: 0pt, body) = {
  let kept = block.with(width: 100%, above: above, below: 0pt, sticky: sticky, inset: (left: indent))
  let whole = kept(breakable: false, body + parbreak() + qg-kept-edge)
  if not qg-careful { whole } else {
    context if measure(whole, width: qg-line).height > qg-height { kept(whole.body + qg-is-broken.update(true)) } else { whole }
  }
}
#let qg-heading(number, note, points, level: 2) = block(width: 100%, sticky: true,
  stroke: (bottom: .4pt), inset: (bottom: .2em), below: .5em,
  if qg-careful { qg-is-broken.update(false) } + qg-title(level, [#qg-bold[<< labels.question | around("#number;") >>]~#h(.7em)#qg-italic(note)#h(1fr)~#qg-bold(points)]))

// A part's label hangs in the indent. Its points stand on the right, or in large print above.
#let qg-prompt(label, points, body, instruction: "", small: 1em, style: "normal", large: false) = {
  let (is-plain, room) = (type(body) == str, 0em)
  let body = text(style: style, body) + qg-end-paragraph
  if label != "" {
    let label = h(-2em) + box(width: 2em, qg-bold(label) + qg-pause)
    if points == none { body = label + body } else if large {
      block(sticky: true, below: .4em, label + h(1fr) + text(small, points))
    } else {
      room = 5.6em
      body = place(right, dx: room, text(small, points)) + label + body
    }
  }
  let narrowed = block.with(width: 100%, inset: (right: room))
  if instruction == "" { narrowed(body) } else {
    let told = qg-ragged(qg-italic(small, instruction))
    // Plain words are reused only if they are a block by themselves.
    if is-plain { narrowed(body) + narrowed(above: .3em, told) } else { narrowed(body + block(above: .3em, told)) }
  }
}
#let qg-lesson(title, body) = block(width: 100%, qg-bold(title) + " " + body + qg-end-paragraph)

// A list of single paragraphs. Typst's own lists take three times as long, so they wait for tags.
#let qg-items(marker: [•], start: none, indent: 1.4em, gap: .62em, ..items) = if qg-tagged {
  let listed = if start == none { list.with(marker: marker) } else { enum.with(start: start) }
  listed(body-indent: gap, spacing: .42em, ..items)
} else {
  let gap = h(gap)
  block(above: .5em, for (index, body) in items.pos().enumerate() {
    par(hanging-indent: indent, spacing: .42em, if start == none { marker } else { str(start + index) + "." } + gap + body)
  })
}

// Displays are centred lines, so that a long one breaks at its operators.
#let qg-display(body) = block(width: 100%, above: .7em, below: .8em, {
  set align(center)
  set par(justify: false, leading: .45em)
  set text(top-edge: "bounds", bottom-edge: "bounds")
  body
})
#let boxed(body) = box(stroke: .4pt, inset: (x: .3em), outset: (y: .3em), math.equation(alt: " ", body))
// A numerator or a root that is longer than the line is folded onto several.
#let folded(body) = context {
  let (room, alone) = (qg-line - 5 * text.size, math.equation(alt: " ", body))
  if measure(alone).width <= room { body } else {
    box(width: room, baseline: 50% - .25em, align(center, qg-ragged(alone)))
  }
}
#let qg-code(lines, size: 8.6pt) = block(inset: (left: 1em), above: .8em, below: .8em, {
  show raw: set text(size: size, style: "normal")
  set par(justify: false, hanging-indent: 4em, spacing: .235em)
  for text in lines { par(raw(text + " ")) }
})

#let qg-centre(body) = block(width: 100%, above: .9em, below: 1em, align(center, body))
// What is shrunk or boxed cannot break, so it must fit the page's height too.
#let qg-shrunk(room, body, is-boxed: false) = {
  let body = if type(body) == function { body(room) } else { body }
  let (width, height) = measure(body)
  let most = .85 * qg-height
  if width <= room and (height <= most or not is-boxed) { body } else {
    let share(room) = calc.min(room / width, most / calc.max(height, most))
    let noted = [#metadata(share(qg-line))<qg-scale>]
    scale(share(room) * 100%, reflow: true, block(width: width, height: height, body + noted))
  }
}
#let qg-fit(body) = layout(size => qg-shrunk(size.width, body))
#let qg-beside(tables) = if tables.len() == 1 { tables.first() } else {
  set par(justify: false, leading: .8em)
  set text(costs: (widow: 0%, orphan: 0%))
  tables.map(box.with(baseline: 100%)).join(h(1em, weak: true))
}
// Tables side by side, each shrunk if it is wider than the line. Measuring is slow, so it is spared
// where there is room for the `most` that any of them can take.
#let qg-fitted(most: none, ..tables) = qg-centre(layout(size => {
  let fit = qg-shrunk.with(size.width, is-boxed: tables.pos().len() > 1)
  qg-beside(if most != none and most.to-absolute() <= size.width { tables.pos() } else { tables.pos().map(fit) })
}))
// A column is an alignment, or the share of the line that it wraps at.
// If any wraps, the table is a function of the line's width.
#let qg-table(columns, padding: 1.1em, ..cells) = {
  let wraps(column) = type(column) == float
  let across(room) = {
    set par(justify: false, leading: .235em)
    table(..cells, columns: columns.map(one => if wraps(one) { one * room + padding } else { auto }),
      align: columns.map(one => if wraps(one) { left + top } else { one + horizon }))
  }
  if columns.any(wraps) { across } else { across(none) }
}
#let qg-head = qg-bold
// Empty room that a line of text stands in the middle of.
#let qg-middle(height, width: 0pt) = box(width: width, height: height, baseline: height / 2 - .25em)
// The same to look at and much quicker to set, for a table whose cells are each a line of text.
// Its rules are as long as the line, so they are cut off at its edge. Its own border escapes that.
#let qg-columns(heights, ..columns) = block(breakable: false, clip: true, stroke: .4pt, {
  set par(justify: false, leading: .52em)
  stack(dir: ltr, ..for (side, labels, cells) in columns.pos() {
    (block(breakable: false, stroke: .4pt, inset: (x: .55em, y: .26em), align(side, qg-head(labels.join()) + cells.join())),)
  })
  let down = 0em
  for height in heights.slice(0, -1) {
    down += height
    place(top, dy: down, line(length: 100%, stroke: .4pt))
  }
})
// The front page's table. Each question is its number and its points.
#let qg-points(labels, questions, total: (), large: false) = {
  let (width, height) = (if large { 2.3em } else { 2.8em }, 2.3em)
  let columns = questions + total
  qg-fitted(if qg-tagged or large {
    table(columns: (auto, ..(width,) * questions.len(), ..(auto,) * total.len()), rows: (auto, auto, height),
      align: (x, _) => horizon + if x == 0 { left } else { center },
      table.header(qg-head(labels.at(0)), ..questions.map(array.first), ..total.map(one => qg-head(one.first()))),
      qg-head(labels.at(1)), ..columns.map(array.last), qg-head(labels.at(2)))
  } else {
    let room = qg-middle.with(height - .52em)
    let blank = room(width: width - 1.1em)
    qg-columns((1.52em, 1.52em, height), (left, (labels.at(0), "\n", labels.at(1), "\n", room(), labels.at(2)), ()),
      ..for (number, points) in questions { ((center, (), (number, "\n", points, "\n", blank)),) },
      ..for (name, points) in total { ((center, (name,), ("\n", points, "\n", blank)),) })
  })
}

#let qg-image(file, width, words) = qg-centre(layout(size => {
  let (wide, most) = (image(file, alt: words, width: width * size.width), .45 * qg-height)
  if measure(wide).height <= most { wide } else { image(file, alt: words, height: most) }
}))
// A caption is so far across and down from a side of the plot. With no side it is upright.
#let qg-plot(file, width, height, zoom, words, captions) = {
  let unit = 1pt * calc.min(zoom, (qg-line - 36pt) / 1pt / width)
  let plot = block(width: width * unit, height: height * unit, breakable: false, {
    set text(9 * unit, style: "normal", top-edge: .68em, bottom-edge: -.05em)
    set par(justify: false)
    if zoom > 1 and width * zoom * 1pt > qg-line [#metadata(qg-line / 1pt / width / zoom)<qg-scale>]
    place(image(file, alt: words, width: width * unit, height: height * unit))
    for (dx, dy, side, body) in captions {
      if side == none { (side, body) = (center + horizon, rotate(-90deg, box(width: 2 * height * unit, body))) }
      place(side, dx: dx * unit, dy: dy * unit, if qg-tagged { pdf.artifact(body) } else { body })
    }
  })
  qg-centre(plot)
}

// Places to answer in.
// A cell to fill, what makes its neighbours as tall, and their row's height.
#let (qg-gap, qg-strut, qg-gap-row) = (qg-middle(1.55em, width: 15 * qg-mm), qg-middle(1.55em), 2.07em)
#let qg-frame(width, height, depth) = box(width: width, height: height, baseline: depth, stroke: .4pt)
#let qg-box(width) = qg-frame(width, 8 * qg-mm, 2.8 * qg-mm)
#let qg-letter-box = qg-frame(9 * qg-mm, 6.5 * qg-mm, 2 * qg-mm)
#let qg-tick = qg-frame(3.6 * qg-mm, 3.5 * qg-mm, .5 * qg-mm)
#let qg-space(height) = block(height: height, spacing: 0pt, breakable: qg-careful)
#let qg-lines(count, gap) = {
  count * block(width: 100%, height: gap, spacing: 0pt, breakable: false, stroke: (bottom: .3pt + luma(60%)))
  qg-space(2mm)
}
// Room for working grows to share what a page has left over. What stands at its foot has had its
// height set aside in the part, so that it cannot fall on the next page.
#let qg-stretch(share, sticky, foot) = {
  if share > 0 { v(share * 1fr) }
  let end = block.with(width: 100%, height: 0pt, spacing: 0pt, breakable: false, place(bottom + right, foot))
  if qg-careful { context end(sticky: sticky and not qg-is-broken.get()) } else { end(sticky: sticky) }
}
#let qg-option(indent, label, body) = par(justify: false, hanging-indent: indent, spacing: .5em,
  box(width: indent, label + qg-pause) + body)
#let qg-filled(label, value) = [#label~#h(.17em)#text(1.09em, weight: "bold", value)]
#let qg-blank(label, share) = [#label#h(.5em)#box(width: share * 1fr, baseline: 3pt, line(length: 100%, stroke: .4pt))]

// The answer grid. A cell is its share of the line, its number, and its boxes.
#let qg-grid-row(indent, ..cells) = block(spacing: 0pt, breakable: false, qg-ragged(grid(
  stroke: .4pt, inset: (x: 4pt, y: .3em), align: horizon, columns: cells.pos().map(cell => cell.first() * 1fr),
  ..cells.pos().map(((_, number, boxes)) => grid(columns: (indent, 1fr), align: horizon,
    box(height: 8 * qg-mm, align(horizon, qg-bold(number))), boxes)))))

// The key.
#let qg-bar(body) = block(above: .6em, stroke: (left: 1.6pt), inset: (left: 7.6pt, y: 2pt), outset: (left: -.8pt), qg-ragged(body))
#let qg-answer(body) = { show math.equation: set text(weight: "bold"); qg-bold(body) }
#let qg-wrong(title, ..items) = {
  set par(justify: false)
  block(above: .7em, below: .5em, qg-italic(title) + qg-end-paragraph)
  qg-items(marker: [×], ..items)
}
// Each row is a part's label, its answer and its points.
#let qg-final(title, note, points, is-long: false, ..rows) = (rows.pos().len() / 3 + if is-long { 78 } else { 1.7 }, block(breakable: is-long, above: .9em, {
  block(width: 100%, sticky: true, stroke: (bottom: .3pt), inset: (bottom: .15em), below: .35em,
    [#qg-bold(title)#h(.5em)#text(9pt, style: "italic", note)#h(1fr)#qg-bold(points)])
  for (label, answer, points) in rows.pos().chunks(3) {
    block(width: 100%, inset: (right: 2.4em), spacing: .4em,
      place(right, dx: 2.4em, points) + qg-option(1.8em, label, answer))
  }
}))
// Two columns: of even length if they fit a page, and otherwise as they come.
#let qg-finals(..finals) = {
  set text(10pt)
  set par(justify: false)
  let (lines, bodies) = (finals.pos().map(array.first), finals.pos().map(array.last))
  let total = lines.sum(default: 0)
  if total > 78 { columns(2, gutter: 5%, bodies.join()) } else {
    let half = range(lines.len()).filter(n => lines.slice(0, n).sum(default: 0) + lines.at(n) / 2 <= total / 2).len()
    grid(columns: (1fr, 1fr), column-gutter: 5%, bodies.slice(0, half).join(), bodies.slice(half).join())
  }
}
// A list that runs over pages, with its headings on each.
#let qg-list(columns, inset, headings, title: none, ..cells) = qg-ragged(table(columns: columns, inset: inset,
  stroke: (x: none, top: none, bottom: .3pt),
  table.header(..if title != none { (table.cell(colspan: columns.len(), stroke: none, title),) }, ..headings.map(qg-bold)),
  ..cells))
#let qg-row-cell = table.cell.with(breakable: false)
<% block extra %><% endblock %>
