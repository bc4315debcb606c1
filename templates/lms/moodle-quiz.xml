<?xml version="1.0" encoding="UTF-8"?>
<quiz>
<question type="category">
  <category><text>{{ category(bundle.title) }}</text></category>
</question>
{% if instructions %}
<question type="description">
  <name><text>Instructions</text></name>
  {{ instructions|safe }}
  <defaultgrade>0</defaultgrade>
  <idnumber>{{ bundle.id }}</idnumber>
</question>
{% endif %}
{% for pool in bundle.pools %}
<question type="category">
  <category><text>{{ category(bundle.title, pool.name) }}</text></category>
  <info format="html"><text>Add one random question from here, with a maximum mark of {{ pool.points|decimal }}.</text></info>
</question>
{% for item in pool.items %}
{{ item.source|safe }}
{% endfor %}
{% endfor %}
</quiz>
