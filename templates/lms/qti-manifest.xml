<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="{{ version.manifest_namespace }}" identifier="manifest-{{ bundle.id }}">
  <metadata>
    <schema>{{ "QTI Package" if version.is_3 else "QTIv2.1 Package" }}</schema>
    <schemaversion>{{ "3.0.0" if version.is_3 else "1.0.0" }}</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ bundle.id }}" type="imsqti_test_xml{{ version.suffix }}" href="test.xml">
      <file href="test.xml"/>
      {% for name in images %}
      <file href="images/{{ name }}"/>
      {% endfor %}
      {% for pool in bundle.pools %}
      {% for item in pool.items %}
      <dependency identifierref="{{ item.id }}"/>
      {% endfor %}
      {% endfor %}
    </resource>
    {% for pool in bundle.pools %}
    {% for item in pool.items %}
    <resource identifier="{{ item.id }}" type="imsqti_item_xml{{ version.suffix }}" href="{{ item.id }}.xml">
      <metadata><lom xmlns="http://ltsc.ieee.org/xsd/LOM"><general>
        {% for tag in item.tags %}
        <keyword><string>{{ tag }}</string></keyword>
        {% endfor %}
      </general></lom></metadata>
      {% for path in item.members %}
      <file href="{{ path }}"/>
      {% endfor %}
      <file href="style.css"/>
    </resource>
    {% endfor %}
    {% endfor %}
  </resources>
</manifest>
