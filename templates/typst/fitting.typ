// Fitting what is large to the page. This follows any preamble, a user's own too.
// A stretch of a formula that cannot break. Measuring waits until one proves too large.
#let qg-fitted-formula(body, is-display) = context {
  let alone = math.equation(alt: " ", if is-display { math.display(body) } else { body })
  let alone = text(top-edge: "bounds", bottom-edge: "bounds", alone)
  let (width, height) = measure(alone)
  if width < 5 * text.size and height < .85 * qg-height { body } else {
    // An option's hanging indent is no part of the room.
    let room(line) = if is-display { line } else { line - calc.min(3 * text.size, line / 8) }
    box(layout(size => qg-shrunk(room(size.width), box(alone), is-boxed: true)))
  }
}
#let fitted(body, is-display) = if qg-careful { qg-fitted-formula(body, is-display) } else { body + qg-edge }
