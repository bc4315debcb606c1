<% import "parts.typ" as parts %>
#show: qg-document.with(<< exam.title | quoted >>, [<< exam.title >>], [Code #qg-mono[<< code >>]])
<% block title %>
#qg-section(level: 1, size: 1.57em)[<< exam.title >>]
<% set minutes = questions | sum(attribute="posed.problem.minutes") %>
<< questions | count >> question<< "s" if questions[1:] else "" >><% if questions[0].posed.problem.tier != questions[-1].posed.problem.tier %>, from easier to harder<% endif %>#h(1em)·#h(1em)about << minutes >> minute<< "s" if minutes > 1 else "" >>

Check against the short answers, and try again before you read the worked solutions.

#text(small, qg-ragged[Code #qg-mono[<< code >>]. This command makes the same sheet again:\
#qg-mono[<% for piece in command %><% if piece | count < 40 %>#box[<< piece >>]<% else %><< piece >><% endif %> <% endfor %>]])
#block(line(length: 100%, stroke: .8pt))
<% endblock %>
<% block questions %>
<% for question in questions %>
<% set is_whole = not loop.first %>
/* question << loop.index >> */
#qg-keep(above: 1.8em, sticky: << is_whole | lower | typ >>)[#qg-mark(<< loop.index >>)
#qg-heading(<< loop.index >>, text(small)[<< question.topic | truncate(60) >>], text(small, weight: "regular")[<< question.posed.problem.tier.label | replace("-", " ") >>])
<< question.posed.text | blocks >>]
<% for label, part in question.parts %>
<% set ask = part.ask %>
#qg-keep(above: 1em, sticky: true, indent: << 2 if label else 0 >>em)[
#qg-prompt(<< label | argument >>, none, [<< ask.prompt | blocks >>], instruction: << ask.instruction | argument >>, small: small)
<< parts.field(ask) >>
<< parts.room(ask) >>]
<< parts.foot(ask, true, is_whole and not loop.last) >>
<% endfor %>
<% if question.parts | sum(attribute="1.ask.space") and not loop.last %>
#v(3fr)#qg-space(0pt)
<% endif %>
<% endfor %>
<% endblock %>
<% block short_answers %>
/* question 0 */
#qg-new-page()
#block(sticky: true, below: 1em)[#qg-mark(0)#qg-section[Short answers]]
#{
let fitted = qg-fitted-formula
qg-finals(
<% for question in questions %>
/* question << loop.index >> */
qg-final([Question << loop.index >>], [], [],<% if question.posed.parts is long_to_list %> is-long: true,<% endif %>

<% for label, part in question.parts %>
<% if part.key.rubric %>
[<< label >>], text(tiny, qg-italic[see the worked solution]), [],
<% else %>
[<< label >>], [#qg-answer[<< part.key.brief | line >>]<% if part.key.accepted %>#h(.7em, weak: true)#text(tiny)[accept << part.key.accepted | line >>]<% endif %>], [],
<% endif %>
<% endfor %>
),
<% endfor %>
)}
<% endblock %>
<% block solutions %>
/* question 0 */
#pagebreak()
#block(sticky: true)[#qg-mark(0)#qg-section[Worked solutions]]
<% for question in questions %>
<% set posed, is_single = question.posed, not question.parts[1:] %>
/* question << loop.index >> */
#qg-keep(above: 1.8em, sticky: true)[#qg-mark(<< loop.index >>)
#qg-heading(<< loop.index >>, text(small)[<< question.topic | truncate(60) >>], none, level: 3)
#text(small)[<< posed.text | blocks >>]]
<% for step in posed.solution if not is_single %>
#qg-keep(above: .8em)[<< step | blocks >>]
<% endfor %>
<% for label, part in question.parts %>
#qg-keep(above: 1.1em, indent: << 2 if label else 0 >>em)[
#qg-prompt(<< label | argument >>, none, [<< part.ask.prompt | blocks >>], style: "italic")
<% for step in (posed.solution if is_single else ()) + part.solution %>
<% if not loop.first %>
]
#qg-keep(above: .8em, indent: << 2 if label else 0 >>em)[
<% endif %>
<< step | blocks >>
<% endfor %>
<< parts.verdict(part.key) >>]
<% endfor %>
<% if posed.lesson %>
#qg-keep(above: 1em, qg-lesson("Lesson.")[<< posed.lesson | blocks >>])
<% endif %>
<% endfor %>
<% endblock %>
