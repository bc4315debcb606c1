#show: qg-document.with("Marking sheet", [Marking sheet · << exam.title >>], [Question << number >>])
#qg-section(level: 1, size: 1.31em)[Marking sheet: question << number >>]
#text(small)[Each answer has its accepted range below it.
<% if exam.shuffle %>The number after the code is the question's on that paper. <% endif %>
A dash stands for a written part, whose rubric is in the key.]
#set text(tiny)
#let fitted = qg-fitted-formula
<% for problem, entries in rows | groupby(0) %>
<# Many parts are shared among several tables, so that a column holds a word. A long answer gets the whole line. #>
<% set count = entries[0][1] | count %>
<% set is_long = entries | longest_answer > 300 %>
<% set across = 1 if is_long else (count / (count / (entries | most_across)) | round(0, "ceil")) | round(0, "ceil") | int %>
<% for parts in entries[0][1] | batch(across) %>
<% set start = loop.index0 * across %>
#v(1.2em, weak: true)
#qg-list((15%, 13%, ..(1fr,) * << parts | count >>), (left: 0pt, right: 8pt, y: 2.5pt), title: text(11pt, qg-italic[<< problem >>]),
([Paper], [Code]<% for label, points in parts %>, [<< label >> #text(weight: "regular")[<< "[" >><< points >><< "]" >>]]<% endfor %>),
<% for _, _, row in entries %>
<% if row.paper | count > 10 %>qg-fit<% endif %>[<< row.paper >>], [#qg-mono[<< row.code >>]<% if exam.shuffle %> Q<< row.number >><% endif %>]<% for answer, accepted in row.answers[start : start + across] %>, qg-row-cell<% if is_long %>(breakable: true)<% endif %>[<% if answer %><< answer | line >><% else %>—<% endif %><% if accepted %>\ #text(8pt)[<< accepted | line >>]<% endif %>]<% endfor %>,
<% endfor %>
)
<% endfor %>
<% endfor %>
