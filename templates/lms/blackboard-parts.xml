{# What a pool and the test have in common. #}
{% macro metadata(tag, level, id, type, section_type, points, weighting=0) %}
<{{ tag }}>
  <bbmd_asi_object_id>{{ id }}</bbmd_asi_object_id>
  <bbmd_asitype>{{ level }}</bbmd_asitype>
  <bbmd_assessmenttype>{{ type }}</bbmd_assessmenttype>
  <bbmd_sectiontype>{{ section_type }}</bbmd_sectiontype>
  {# Required, and meaningless above the level of an item. #}
  <bbmd_questiontype>Multiple Choice</bbmd_questiontype>
  <bbmd_is_from_cartridge>false</bbmd_is_from_cartridge>
  <bbmd_is_disabled>false</bbmd_is_disabled>
  <bbmd_negative_points_ind>N</bbmd_negative_points_ind>
  <bbmd_numbertype>none</bbmd_numbertype>
  <bbmd_partialcredit/>
  <bbmd_orientationtype>vertical</bbmd_orientationtype>
  <bbmd_is_extracredit>false</bbmd_is_extracredit>
  <qmd_absolutescore_max>{{ points|decimal }}</qmd_absolutescore_max>
  <qmd_weighting>{{ weighting|decimal }}</qmd_weighting>
  <qmd_instructornotes/>
</{{ tag }}>
{% endmacro %}

{% macro text(html) %}
<flow_mat class="Block"><material><mat_extension><mat_formattedtext type="HTML">{{ html }}</mat_formattedtext></mat_extension></material></flow_mat>
{%- endmacro %}

{% macro assessment(title, id, type, points, instructions="", description="") %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop>
<assessment title="{{ title }}">
{{ metadata("assessmentmetadata", "Assessment", id, type, "Subsection", points)|safe }}
<rubric view="All">{{ text(instructions)|safe }}</rubric>
<presentation_material>{{ text(description)|safe }}</presentation_material>
<section>
{{ metadata("sectionmetadata", "Section", id ~ "_section", type, "Subsection", points)|safe }}
{{ caller()|safe }}
</section>
</assessment>
</questestinterop>
{% endmacro %}
