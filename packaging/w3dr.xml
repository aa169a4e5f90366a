<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-westwood-w3d">
    <comment>Westwood 3D model</comment>
    <glob pattern="*.w3d"/>
  </mime-type>
  <!-- By content only: linkers and many other programs also write .map files. -->
  <mime-type type="application/x-generals-map">
    <comment>Command &amp; Conquer Generals map</comment>
    <magic>
      <match type="string" offset="0" value="CkMp"/>
      <match type="string" offset="0" value="EAR\0"/>
      <match type="string" offset="0" value="ZL1\0"/>
      <match type="string" offset="0" value="ZL2\0"/>
      <match type="string" offset="0" value="ZL3\0"/>
      <match type="string" offset="0" value="ZL4\0"/>
      <match type="string" offset="0" value="ZL5\0"/>
      <match type="string" offset="0" value="ZL6\0"/>
      <match type="string" offset="0" value="ZL7\0"/>
      <match type="string" offset="0" value="ZL8\0"/>
      <match type="string" offset="0" value="ZL9\0"/>
    </magic>
  </mime-type>
</mime-info>
