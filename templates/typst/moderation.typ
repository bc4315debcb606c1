#show: qg-document.with("Moderation copy", [Moderation copy · << exam.title >>], [Confidential])
#qg-section(level: 1, size: 1.31em)[Moderation copy]
#qg-ragged[<< [exam.course, exam.title, exam.date] | select | join(" · ") >>]
#qg-rule(.8pt, below: 1em)
Each student has a paper with its own numbers, worth the same points and with the same tiers.
This copy has a specimen of every problem that anyone may get, and then the specimens' key,
so it is longer than any student's paper.

#v(1.4em, weak: true)
#qg-section[Points and minutes by topic and tier]
Each cell is points #"/" minutes. A pool counts as the average of its problems.
<% if exam.minutes %>The exam allows << exam.minutes >> minutes.<% endif %>

#text(small, qg-fitted(qg-table((left, ..(center,) * 6),
table.header(qg-head[Topic]<% for tier in tiers %>, qg-head[<< tier.label >>]<% endfor %>, qg-head[Total]),
<% for topic, cells in topics.items() %>
<% if topic %>[<< topic >>]<% else %>qg-head[Total]<% endif %><% for column in tiers + [0] %>, [<% if column in cells %><< cells[column][0] | round(1) >>#"\u{2009}/\u{2009}";<< cells[column][1] | round(1) >><% endif %>]<% endfor %>,
<% endfor %>
)))

#v(1.4em, weak: true)
#qg-section[The specimens]
#set text(small)
#qg-list((12fr, 14fr, 52fr, 12fr, 10fr), (left: 0pt, right: 4pt, y: 3pt), ([Specimen], [May be question], [Problem], [Tier], [Minutes]),
<% for item, numbers in specimens %>
<% set problem = item.posed.problem %>
[<< loop.index >>], [<< numbers | join(", ") >>], qg-row-cell[#qg-italic[<< problem.id >>]\ << problem.title >>], [<< problem.tier.label >>], [<< problem.minutes >>],
<% endfor %>
)
