<% import "parts.typ" as parts %>
<% set seat = paper.seat %>
<% set noun = "version" if seat.kind == "version" else "paper" %>
<% set name = labels["key_to_" ~ noun] | fill(seat.id) %>
#show: qg-document.with(<< (exam.title ~ ": " ~ name) | quoted >>,
[<% block footer_left %><< labels.key >> · << exam.title >><% endblock %>],
[<% block footer_right %><< labels[noun] | fill(seat.id) >>#h(1em)#qg-mono[<< paper.code >>]<% endblock %>])
<% block title %>
#qg-section(level: 1, size: 1.31em)[<< name >>#h(1fr) #qg-mono[<< paper.code >>]]
<% block candidate %>
<% if seat.name or seat.place %>
#block(width: 100%, text(1.09em, qg-ragged[#qg-bold[<< seat.name >>]#h(1fr) << seat.place >>]))
<% endif %>
<% endblock %>
#block(qg-ragged[<% for text in [exam.course, exam.title, exam.date] | select %><< text >> · <% endfor %><< paper.items | sum(attribute="slot.points") | points >>])
#qg-rule(.8pt, below: 1em)
<% endblock %>
<% block final_answers %>
#block(below: 1em, qg-title(2)[#qg-bold[<< labels.final_answers >>]~#h(.7em)#text(small)[<< labels.key_note >>]])
#{
let fitted = qg-fitted-formula
qg-finals(
<% for item in paper.items %>
/* question << loop.index >> */
qg-final(<< labels.question | fill(loop.index) | argument >>, << item.posed.problem.id | truncate(33, true, "…", 0) | argument >>, "<< item.slot.points >>",<% if item.posed.parts is long_to_list %> is-long: true,<% endif %>

<% for label, points, part in item.parts() %>
<< label | argument >>, [<% if part.key.points_to_rubric %>#qg-italic[<< part | brief >>]<% else %><< part | brief | answer >><% endif %><% if part.key.accepted %>#qg-pause#h(.7em, weak: true)#text(tiny)[<< labels.accept | fill(part.key.accepted | accepted) >>]<% endif %>], "<< points >>",
<% endfor %>
),
<% endfor %>
)}
/* question 0 */
#pagebreak()
<% endblock %>
<% block solutions %>
#qg-section[<< labels.solutions >>]
#show: text.with(small)
<% for item in paper.items %>
/* question << loop.index >> */
#qg-keep(above: << 1 if loop.first else 2 >>em, sticky: true)[#qg-mark(<< loop.index >>)
<% block question scoped %>
#qg-heading(<< loop.index >>, << item.posed.problem.id | truncate(70, true, "…", 0) | argument >>, << item.slot.points | points | argument >>, level: 3)
<< item.posed.text | blocks >>
<% endblock %>
]
<% set is_single = item.posed.parts | count == 1 %>
<% block working scoped %>
<% for step in item.posed.solution if not is_single %>
#qg-keep(above: .8em)[<< step | blocks >>]
<% endfor %>
<% endblock %>
<% for label, points, part in item.parts() %>
<% set key, is_last = part.key, loop.last %>
<% block part scoped %>
#qg-keep(above: 1em, sticky: << (is_last and item.posed.lesson | count > 0) | lower | typ >>, indent: << 2 if label else 0 >>em)[
#qg-prompt(<< label | argument >>, << ("[" ~ points | points ~ "]") | argument >>, << part.ask.prompt | blocks | argument >>, style: "italic")
<% for step in (item.posed.solution if is_single else ()) + part.solution %>
<< step | blocks >>
<% endfor %>
<% block verdict scoped %><< parts.verdict(key, points) >><% endblock %>
]
<% endblock %>
<% endfor %>
<% block lesson scoped %>
<% if item.posed.lesson %>
#qg-keep(above: .8em, qg-lesson(<< labels.lesson | argument >>, << item.posed.lesson | blocks | argument >>))
<% endif %>
<% endblock %>
<% endfor %>
/* question 0 */
<% endblock %>
<% block back %><% endblock %>
