{# Written as QTI 3.0. For 2.1, each qti- tag is respelt afterwards. #}
<?xml version="1.0" encoding="UTF-8"?>
<qti-assessment-item xmlns="{{ version.namespace }}" identifier="{{ item.id }}" title="{{ item.title }}" adaptive="false" time-dependent="false">
{{ declarations|safe }}
<qti-stylesheet href="style.css" type="text/css"></qti-stylesheet>
<qti-item-body class="quizgen">
{{ body|safe }}
</qti-item-body>
{{ processing|safe }}
{% for outcome, content in feedback.items() %}
<qti-modal-feedback outcome-identifier="{{ outcome }}" identifier="SHOWN" show-hide="show">{{ content|safe }}</qti-modal-feedback>
{% endfor %}
</qti-assessment-item>
