<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.burstlens.Burstlens</id>
  <name>Burstlens</name>
  <summary>Radar and image data, live</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Burstlens opens Sentinel-1 products, coregistered radar pairs, pictures and LTE recordings. Its results follow
      the sliders, on an NVIDIA card or on the CPU, and every number on screen is also a command with JSON output.
    </p>
    <ul>
      <li>Tune coherence, ESD, keypoints, wavelet bands, blur and spectra, and keep the result as a workspace</li>
      <li>Check a delivery of products or images, with a report of what is wrong</li>
      <li>Teach with guided lessons that need no files</li>
    </ul>
  </description>
  <launchable type="desktop-id">burstlens.desktop</launchable>
  <provides>
    <binary>burstlens</binary>
    <mediatype>application/x-burstlens-workspace</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
