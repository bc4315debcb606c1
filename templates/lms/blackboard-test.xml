{% from "blackboard-parts.xml" import assessment, metadata %}
{% set time = "<p>Time allowed: %d minutes.</p>"|format(bundle.minutes) if bundle.minutes else "" %}
{% call assessment(title, bundle.id, "Test", bundle.pools|sum("points"), instructions, time) %}
{% for resource, pool, kinds in blocks %}
<section>
{{ metadata("sectionmetadata", "Section", pool.id ~ "_block", "Test", "Random Block", pool.points, pool.points)|safe }}
<selection_ordering>
  <selection seltype="All">
    <selection_number>1</selection_number>
    <or_selection>
      {% for kind in kinds %}
      <selection_metadata mdoperator="EQ" mdname="bbmd_questiontype">{{ kind }}</selection_metadata>
      {% endfor %}
    </or_selection>
    <sourcebank_ref>{{ resource }}</sourcebank_ref>
  </selection>
</selection_ordering>
</section>
{% endfor %}
{% endcall %}
