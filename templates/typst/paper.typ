<% import "parts.typ" as parts %>
<% set seat = paper.seat %>
<% set large = seat.large_print %>
<% set total = paper.questions | sum(attribute="points") %>
<% set name = labels["version" if seat.kind == "version" else "paper"] | fill(seat.id) %>
#show: qg-document.with(<< (exam.title ~ ": " ~ name) | quoted >>,<% if large %> size: qg-large,<% endif %>

[<% block footer_left %><< [exam.course, exam.title] | select | join(" · ") >><% endblock %>],
[<% block footer_right scoped %><% if not large or seat.id | length <= 12 %><< name >>#h(1em)<% endif %>#qg-mono(size: << 1 if large else 0.86 >>em)[<< paper.code >>]<% endblock %>])
<% if large %>
#let (small, tiny, lesser) = (qg-large, qg-large, math.inline)
#let qg-script = qg-script.with(size: 1em)
#let qg-table = qg-table.with(padding: .54em)
#let qg-mono = qg-mono.with(size: 1em)
#let qg-code = qg-code.with(size: qg-large)
#set par(justify: false)
#set table(inset: (x: .27em, y: .26em))
#show math.frac: math.display
#show math.binom: math.display
<% endif %>
<% block title %>
#align(center, qg-ragged[
<% block institution %>
<% if logo %>
#pdf.artifact(image("<< logo >>", width: 45%, height: << 18 if large else 17 >>mm, fit: "contain"))

<% endif %>
<% if exam.institution %>
#text(1.09em, weight: "bold")[<< exam.institution >>]

<% endif %>
<% endblock %>
<% if exam.course %>
#text(1.09em<% if not large %>, features: ("smcp",)<% endif %>)[<< exam.course >>]

<% endif %>
#block(qg-title(1, text(<< 1.31 if large else 1.57 >>em, weight: "bold")[<< exam.title >>]))
<% if seat.kind == "version" %>
#text(1.31em, weight: "bold")[<< name >>]

<% endif %>
<% if exam.date %><< exam.date >>#h(1em, weak: true)·#h(1em, weak: true)<% endif %><% if exam.minutes %><< labels["minutes" if exam.minutes > 1 else "minute"] | fill(exam.minutes) >>#h(1em, weak: true)·#h(1em, weak: true)<% endif %><< total | points >>
])
#qg-rule(.8pt, above: .7em)
<% endblock %>
<% block candidate %>
#block(width: 100%, above: 5mm, below: 7mm, inset: (top: << 0 if seat.kind == "student" else 3 >>mm), qg-ragged[
#set par(spacing: 7mm)
<% if seat.kind != "student" %>
<% if exam.anonymous %>
#qg-blank([<< labels.candidate >>], 1)
<% else %>
#qg-blank([<< labels.name >>], 2)#<< ("parbreak()" if large else "h(1em)") | typ >>#qg-blank([<< labels.student_id >>], 1)
<% endif %>
<% elif exam.anonymous %>
#qg-filled[<< labels.candidate >>][<< seat.id >>]
<% else %>
<% if seat.name %>
#qg-filled[<< labels.name >>][<< seat.name >>]#<< ("linebreak()" if large else "h(1fr)") | typ >> #box(qg-filled[<< labels.student_id >>][<< seat.id >>])
<% else %>
#qg-filled[<< labels.student_id >>][<< seat.id >>]

#qg-blank([<< labels.name >>], 1)
<% endif %>
<% if seat.place and large %>
#linebreak()<< seat.place >>
<% endif %>

#qg-blank([<< labels.signature >>], 1)<% if seat.place and not large %>#h(2em)#box(stroke: .4pt, inset: (x: 3pt), outset: (y: 3pt), qg-bold[<< seat.place >>])<% endif %>

<% endif %>
])
<% endblock %>
<% if not exam.answer_grid %>
<% block points_table %>
<% set rows = (paper.questions | count / (6 if large else 12)) | round(0, "ceil") %>
<% set across = (paper.questions | count / rows) | round(0, "ceil") | int %>
<% for row in paper.questions | batch(across) %>
<% set before = loop.index0 * across %>
<% set is_last = loop.last %>
#text(small, qg-points((<< labels.question_heading | argument >>, << labels.points_heading | argument >>, << labels.score | argument >>),
(<% for question in row %>("<< before + loop.index >>", "<< question.points >>"), <% endfor %>),
<% if is_last %>total: ((<< labels.total | argument >>, "<< total >>"),), <% endif %>large: << large | lower | typ >>))
<% endfor %>
<% endblock %>
<% endif %>
<% block instructions %>
<% if exam.instructions %>
#qg-section(size: 1em)[<< labels.instructions >>]
<< exam.instructions | markdown(large) >>
<% endif %>
<% endblock %>
<% if exam.answer_grid %>
<% block answer_grid %>
#block(above: 1.2em, below: .5em, sticky: true)[#qg-bold[<< labels.final_answers >>]#h(1em)#text(small)[<< labels.grid_note >>]]
<% for row in paper.questions | in_rows(large) %>
<% set is_stacked = large and row[0].field | kind == "Grid" and not row[1:] %>
#qg-grid-row(<< 0 if is_stacked else 3.2 >>em,
<% for box in row %>
/* question << box.question >> */
<% set number, boxes = box.question ~ box.part, parts.in_grid(box.field, large) | trim %>
(<< box.share >>, <% if is_stacked %>[], [#block(qg-bold[<< number >>])<% else %>[<< number >>], [<% endif %><< boxes >>]),
<% endfor %>
)
<% endfor %>
/* question 0 */
#v(1em, weak: true)
<% endblock %>
<< self.points_table() >>
#pagebreak()
<% endif %>
<% for question in paper.questions %>
<% set number, is_last = loop.index, loop.last %>
<% set opens_section = question.section and (loop.first or question.section != loop.previtem.section) %>
<# The first question starts below the title if it can, so that the front page is not left empty. #>
<% set is_whole = number > 1 or exam.answer_grid %>
#qg-keep(above: 1.8em, sticky: << is_whole | lower | typ >>)[#qg-mark(<< number >>)
<% if opens_section %>
/* question 0 */
<% block section scoped %>
#qg-section[<< question.section.title >>]
<< question.section.instructions | markdown(large) >>
<% endblock %>
#v(1.2em, weak: true)
<% endif %>
/* question << number >> */
<% block question scoped %>
#qg-heading(<< number >>, none, << question.points | points | argument >>, level: << 3 if question.section else 2 >>)
<< question.text | blocks(large) >>
<% endblock %>
]
<% for label, points, ask in question.parts %>
<% set boxes = not (exam.answer_grid and ask.field is gathered) %>
<% set sticky = (is_whole and not loop.last) or (loop.last and is_last and large) %>
#qg-keep(above: 1em, sticky: true, indent: << 2 if label else 0 >>em)[
<% block prompt scoped %>
#qg-prompt(<< label | argument >>, << ("[" ~ points | points ~ "]") | argument >>, << ask.prompt | blocks(large) | argument >>,
instruction: << ask.instruction | instruction | argument >>, small: small<% if large %>, large: true<% endif %>)
<% endblock %>
<% block answer scoped %><< parts.field(ask, boxes, large) >><% endblock %>

<% block room scoped %><< parts.room(ask, boxes, large) >><% endblock %>
]
<< parts.foot(ask, boxes, sticky) >>
<% endfor %>
<% if question.parts | sum(attribute="2.space") and not is_last %>
#v(3fr)#qg-space(0pt)
<% endif %>
<% endfor %>
/* question 0 */
<% block end %>
<# In the margin if need be, so that it has no page to itself. #>
#block(width: 100%, above: 0pt<% if not large %>, height: 0pt<% endif %>, pad(top: .7em, align(center, text(tiny, style: "italic")[<< labels.end >>])))
<% endblock %>
<% block formula_sheet %>
<% if formulas %>
#qg-new-page()
#block(sticky: true)[#qg-mark(0)#qg-section[<< labels.formula_sheet >>]]
<% for title, named in formulas %>
#qg-keep(above: 1.3em, text(small, qg-ragged[
#block(width: 100%, stroke: (bottom: .3pt), inset: (bottom: .2em), sticky: true, qg-title(3, qg-bold[<< title | authored >>]))
#show math.frac: math.display
<% if large %>
<% for name, formula in named.items() %>
#block(sticky: true)[<< name | authored >>]
#pad(left: 1em)[<< formula | authored >>]
<% endfor %>
<% else %>
#grid(columns: (30%, 1fr), column-gutter: 1em, row-gutter: .7em, align: horizon,
<% for name, formula in named.items() %>
[<< name | authored >>], [<< formula | authored >>],
<% endfor %>
)
<% endif %>
]))
<% endfor %>
<% endif %>
<% endblock %>
#v(2em, weak: true)
<% block back %><% endblock %>

#qg-rest
