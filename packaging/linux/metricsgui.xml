<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-metricsgui-document">
    <comment>metricsgui document</comment>
    <comment xml:lang="es">Documento de metricsgui</comment>
    <sub-class-of type="application/zip"/>
    <icon name="metricsgui"/>
    <glob pattern="*.mgui"/>
  </mime-type>
  <mime-type type="application/x-metricsgui-lesson">
    <comment>metricsgui lesson</comment>
    <comment xml:lang="es">Lección de metricsgui</comment>
    <sub-class-of type="text/plain"/>
    <icon name="metricsgui"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
