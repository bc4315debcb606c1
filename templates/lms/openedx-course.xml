<course display_name="{{ bundle.title }}"{% if bundle.minutes %} enable_timed_exams="true"{% endif %}>
  <chapter url_name="chapter-{{ bundle.id }}" display_name="{{ bundle.title }}">
    {# Answers and solutions wait for the due date, so one part cannot give away the next. #}
    <sequential url_name="{{ bundle.id }}" display_name="{{ bundle.title }}" graded="true" format="Exam" showanswer="past_due" show_correctness="past_due"{% if bundle.minutes %} is_time_limited="true" default_time_limit_minutes="{{ bundle.minutes }}"{% endif %}>
      {% if instructions %}
      <vertical url_name="instructions" display_name="Instructions">
        <html url_name="instructions-text" display_name="Instructions">{{ instructions|safe }}</html>
      </vertical>
      {% endif %}
      {% for pool in bundle.pools %}
      <vertical url_name="{{ pool.id }}"/>
      {% endfor %}
    </sequential>
  </chapter>
</course>
