<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ bundle.id }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ short_name(bundle.title) }}</title>
  <description>{{ description }}</description>
  <shuffle_answers>{{ "true" if shuffle else "false" }}</shuffle_answers>
  <scoring_policy>keep_highest</scoring_policy>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ points|decimal }}</points_possible>
  <show_correct_answers>true</show_correct_answers>
  {% if bundle.minutes %}
  <time_limit>{{ bundle.minutes }}</time_limit>
  {% endif %}
  <allowed_attempts>1</allowed_attempts>
  {# Unpublished, so that the instructor sets the dates first. #}
  <available>false</available>
</quiz>
