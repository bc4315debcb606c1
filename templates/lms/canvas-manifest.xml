<?xml version="1.0" encoding="UTF-8"?>
{# Any mention of a QTI 2 namespace here makes Classic skip its conversion. #}
<manifest identifier="{{ bundle.id }}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
  <metadata>
    <schema>IMS Content</schema>
    <schemaversion>1.1.3</schemaversion>
  </metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ bundle.id }}" type="imsqti_xmlv1p2">
      <file href="{{ quiz }}"/>
      <dependency identifierref="{{ bundle.id }}_settings"/>
    </resource>
    <resource identifier="{{ bundle.id }}_settings" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ settings }}">
      <file href="{{ settings }}"/>
    </resource>
    {% for path in images %}
    <resource identifier="{{ path|replace('/', '_')|replace('.', '_') }}" type="webcontent" href="{{ path }}">
      <file href="{{ path }}"/>
    </resource>
    {% endfor %}
  </resources>
</manifest>
