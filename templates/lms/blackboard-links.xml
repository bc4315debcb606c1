<?xml version="1.0" encoding="UTF-8"?>
{# Blackboard drops an image unless a link ties it to the question that shows it. #}
<cms_resource_link_list>
  {% for owner, image in links %}
  <cms_resource_link>
    <courseId data-type="blackboard.data.course.Course">_1_1</courseId>
    <parentId parent_data_type="asiobject">{{ owner }}</parentId>
    <resourceId>{{ image }}</resourceId>
    <storageType>PUBLIC</storageType>
    <id data-type="blackboard.platform.contentsystem.data.CSResourceLink">_{{ loop.index }}_1</id>
  </cms_resource_link>
  {% endfor %}
</cms_resource_link_list>
