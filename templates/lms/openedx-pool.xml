<vertical display_name="{{ pool.title }}">
<library_content url_name="pool-{{ pool.id }}" display_name="{{ pool.title }}" max_count="1">
{% for item in pool.items %}
{% set has_parts = item.problems|length > 1 %}
{% if has_parts %}
<vertical url_name="{{ item.id }}" display_name="{{ item.title }}">
{% endif %}
{% for problem in item.problems %}
{% set id = item.id ~ ("-%d" % loop.index if has_parts else "") %}
{% set title = item.title ~ (", part %d" % loop.index if has_parts else "") %}
{% set points = problem.points * scale %}
{% if problem.guide is none %}
<problem url_name="{{ id }}" display_name="{{ title }}" weight="{{ points|decimal }}" max_attempts="1"{% if problem.shuffle %} rerandomize="per_student"{% endif %} markdown="null">{{ problem.body|safe }}</problem>
{% else %}
<openassessment url_name="{{ id }}" text_response="required" prompts_type="html" allow_latex="True" show_rubric_during_response="False">
  <title>{{ title }}</title>
  <assessments><assessment name="staff-assessment" required="True"/></assessments>
  <prompts><prompt><description>{{ problem.body }}</description></prompt></prompts>
  <rubric>
    <criterion feedback="optional">
      <name>mark</name>
      <label>Mark</label>
      <prompt>{{ problem.guide }}</prompt>
      {% for mark in range(points|int + 1) %}
      <option points="{{ mark }}"><name>{{ mark }}</name><label>{{ mark }}</label><explanation/></option>
      {% endfor %}
    </criterion>
  </rubric>
</openassessment>
{% endif %}
{% endfor %}
{% if has_parts %}
</vertical>
{% endif %}
{% endfor %}
</library_content>
</vertical>
