{# Written as QTI 3.0. For 2.1, each qti- tag is respelt afterwards. #}
<?xml version="1.0" encoding="UTF-8"?>
<qti-assessment-test xmlns="{{ version.namespace }}" identifier="{{ bundle.id }}" title="{{ bundle.title }}">
  <qti-outcome-declaration identifier="SCORE" cardinality="single" base-type="float"/>
  <qti-outcome-declaration identifier="MAXSCORE" cardinality="single" base-type="float">
    <qti-default-value><qti-value>{{ most }}</qti-value></qti-default-value>
  </qti-outcome-declaration>
  {% if bundle.minutes %}
  <qti-time-limits max-time="{{ bundle.minutes * 60 }}"/>
  {% endif %}
  {# Everything is submitted together, so no solution is seen while an answer can still change.
     Review is asked for, but in this mode QTI leaves it to the platform. #}
  <qti-test-part identifier="part" navigation-mode="nonlinear" submission-mode="simultaneous">
    <qti-item-session-control max-attempts="1" show-feedback="true" allow-review="true"/>
    <qti-assessment-section identifier="questions" title="{{ bundle.title }}" visible="true">
      {% if instructions %}
      <qti-rubric-block view="candidate" use="instructions">{{ version.content(instructions)|safe }}</qti-rubric-block>
      {% endif %}
      {% for pool in bundle.pools %}
      <qti-assessment-section identifier="{{ pool.id }}" title="{{ pool.title }}" visible="true">
        <qti-selection select="1"/>
        {% for item in pool.items %}
        <qti-assessment-item-ref identifier="{{ item.id }}" href="{{ item.id }}.xml"/>
        {% endfor %}
      </qti-assessment-section>
      {% endfor %}
    </qti-assessment-section>
  </qti-test-part>
  <qti-outcome-processing>
    <qti-set-outcome-value identifier="SCORE">
      <qti-sum><qti-test-variables variable-identifier="SCORE"/></qti-sum>
    </qti-set-outcome-value>
  </qti-outcome-processing>
</qti-assessment-test>
