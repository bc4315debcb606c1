{% from "blackboard-parts.xml" import assessment %}
{% call assessment(title, pool.id, "Pool", pool.points * items|length) %}
{% for item in items %}
{{ item|safe }}
{% endfor %}
{% endcall %}
