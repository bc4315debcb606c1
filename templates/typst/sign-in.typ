#show: qg-document.with("Sign-in list", [Sign-in list · << exam.title >>], [<< place >>])
#qg-section(level: 1, size: 1.31em)[Sign-in list<% if place %>: << place >><% endif %>]
#qg-ragged[<< [exam.course, exam.title, exam.date] | select | join(" · ") >>]
#qg-list((19fr, 38fr, 15fr, 28fr), (left: 0pt, right: 6pt, y: 2.6mm), ([ID], [Name], [Code], [Signature]),
<% for id, name, code in rows %>
qg-row-cell(qg-fit[<< id >>]), qg-row-cell[<< name >>], qg-mono[<< code >>], box(height: 1em),
<% endfor %>
)
