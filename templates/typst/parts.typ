<# What a part is answered in, and what the key says of it. #>

<% macro offered(options, tick, large) %>
<% if options is fitting_a_row(large) %>
#block(above: .7em, qg-ragged[<% for option in options %>#box[<% if tick %>#qg-tick#h(.5em)<% endif %>#qg-bold[<< option.label >>]~#h(.17em)<< option.caption | line >>#qg-pause]#h(2em, weak: true)<% endfor %>])
<% else %>
<% for option in options %>
#qg-option(<< 3 if tick else 1.6 >>em)[<% if tick %>#qg-tick#h(.5em)<% endif %>#qg-bold[<< option.label >>]][<< option.caption | line >>]
<% endfor %>
<% endif %>
<% endmacro %>

<% macro ranks(field) %>
<< labels.first >> <% for _ in field.options %>#qg-letter-box <% endfor %><< labels.last >>
<% endmacro %>

<% macro blank(field, width) %>
<% if field.label %><< field.label | line >> #"=" <% endif %>#qg-box(<< width | typ >>)<% if field.unit %> << field.unit | line >><% endif %>
<% endmacro %>

<# With `boxes` false, the answer goes in the grid at the front. #>
<% macro field(ask, boxes=true, large=false) %>
<% set field = ask.field %>
<% set kind = field | kind %>
<% if kind in ("Ticks", "Pairs", "Ranks") %>
<< offered(field.options, boxes and kind == "Ticks", large) >>
<% if kind == "Pairs" %>
#v(.8em, weak: true)
<% for item in field.items %>
#qg-option(<< 4.4 if boxes else 1.6 >>em)[<% if boxes %>#qg-letter-box#h(.5em)<% endif %><< item.label ~ "." >>][<< item.text | line >>]
<% endfor %>
<% elif kind == "Ranks" and boxes %>
#align(right, qg-ragged[<< ranks(field) | trim >>])
<% endif %>
<% elif kind == "Lines" %>
#qg-lines(<< ask.space >>, << 6.5 if large else 7.6 >> * qg-mm)
<% elif kind != "Blank" %>
<% if not boxes %>
#let (qg-gap, qg-strut, qg-gap-row) = (box(width: 12 * qg-mm, align(center)[⋯]), none, 1.52em)
<% endif %>
<< (field,) | blocks(large) >>
<% endif %>
<% endmacro %>

<# The least room for working, with the height of what `foot` puts below it. #>
<% macro room(ask, boxes=true, large=false) %>
<% set kind = ask.field | kind %>
<% set lines = 0 if kind == "Lines" else ask.space %>
<# A long label or unit takes more lines beside the box. #>
<% set words = (ask.field.label + ask.field.unit) | printed_length if boxes and kind == "Blank" else 0 %>
<% set lines = lines + words // (24 if large else 48) * (1.2 if large else 0.9) %>
#qg-space(<< lines * (4.5 if large else 6.5) + (5 if not boxes else 9.5 if kind == "Blank" else 0) >> * qg-mm)
<% endmacro %>

<% macro foot(ask, boxes, sticky) %>
<% set kind = ask.field | kind %>
#qg-stretch(<< 0 if kind == "Lines" else ask.space >>, << sticky | lower | typ >>)[<% if not boxes %>#text(tiny, style: "italic")[<< labels.answer_in_grid >>]<% elif kind == "Blank" %><% if ask.field.wide %>#h(2em)<% endif %><< blank(ask.field, "1fr" if ask.field.wide else ".22 * qg-line") | trim >><% endif %>]
<% endmacro %>

<% macro in_grid(field, large=false) %>
<% set kind = field | kind %>
<% if kind == "Blank" %>
<< blank(field, "1fr" if field.wide else "21 * qg-mm") >>
<% elif kind == "Ticks" %>
<% for option in field.options %>#box[<< option.label >>#h(.17em)#qg-tick]#h(.7em, weak: true)<% endfor %>
<% elif kind == "Pairs" %>
<% for item in field.items %>#box[<< item.label ~ "." >>#h(.17em)#qg-letter-box]#h(.5em, weak: true)<% endfor %>
<% elif kind == "Ranks" %>
<< ranks(field) >>
<% elif field is gathered %>
#let qg-fitted(..tables) = tables.pos().map(qg-fit).join()
<< (field,) | blocks(large) >>
<% else %>
#text(tiny, style: "italic")[<< labels.answer_inside >>]
<% endif %>
<% endmacro %>

<# With no points, each criterion of a rubric gets a box to tick. #>
<% macro verdict(key, points=none) %>
<% if key.rubric %>
#qg-bar[#qg-italic[<< labels.model_answer >>]

<< key.full | blocks >>]
#text(small)[
<% if points is none %>
<% for criterion in key.rubric %>
#qg-option(1.8em, qg-tick)[<< criterion.text | line >>]
<% endfor %>
<% else %>
<% for criterion, worth in key.rubric | shared_out(points) %>
#qg-option(6.8em, qg-bold[<< worth | points >>])[<< criterion.text | line >>]
<% endfor %>
<% endif %>
]
<% else %>
#qg-bar[#qg-italic[<< labels.answer >>]~#h(.17em)<% if key.full %><< key.full | blocks >><% else %><< key.brief | line | answer >>#qg-pause#h(1em, weak: true)<% endif %><% if key.accepted %>#text(small)[<< labels.accept | fill(key.accepted | accepted) >>]<% endif %>]
<% endif %>
<% if key.wrong %>
#text(small, qg-wrong(<< labels.wrong_answers | argument >>,
<% for wrong, explanation in key.to_expect %>
[<< wrong | line | answer >>#" — ";<< explanation | line >>],
<% endfor %>
))
<% endif %>
<% endmacro %>
