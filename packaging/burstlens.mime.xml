<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-burstlens-workspace">
    <comment>Burstlens workspace</comment>
    <sub-class-of type="application/json"/>
    <icon name="burstlens"/>
    <glob pattern="*.burstlens"/>
  </mime-type>
</mime-info>
