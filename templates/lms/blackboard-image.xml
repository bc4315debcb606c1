<?xml version="1.0" encoding="UTF-8"?>
<lom xmlns="http://www.imsglobal.org/xsd/imsmd_rootv1p2p1">
  <relation><resource><identifier>{{ image }}#/courses/quizgen/{{ name }}</identifier></resource></relation>
</lom>
