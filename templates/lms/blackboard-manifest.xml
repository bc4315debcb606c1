<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="man00001" xmlns:bb="http://www.blackboard.com/content-packaging/">
  <organizations/>
  <resources>
    {% for name, type, title in resources %}
    <resource bb:file="{{ name }}.dat" bb:title="{{ title }}" identifier="{{ name }}" type="{{ type }}" xml:base="{{ name }}"/>
    {% endfor %}
  </resources>
</manifest>
