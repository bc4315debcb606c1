<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/ims_qtiasiv1p2 http://www.imsglobal.org/xsd/ims_qtiasiv1p2p1.xsd">
  <assessment ident="{{ bundle.id }}" title="{{ short_name(bundle.title) }}">
    <qtimetadata>
      {% if bundle.minutes %}
      <qtimetadatafield><fieldlabel>qmd_timelimit</fieldlabel><fieldentry>{{ bundle.minutes }}</fieldentry></qtimetadatafield>
      {% endif %}
      <qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
    </qtimetadata>
    <section ident="root_section">
      {% for pool in bundle.pools %}
      {# A question group. Only the instructor sees its title. #}
      <section ident="{{ pool.id }}" title="{{ short_name(pool.name) }}">
        <selection_ordering>
          <selection>
            <selection_number>1</selection_number>
            <selection_extension><points_per_item>{{ pool.points|decimal }}</points_per_item></selection_extension>
          </selection>
        </selection_ordering>
        {% for item in pool.items %}
        {{ item.source|safe }}
        {% endfor %}
      </section>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
