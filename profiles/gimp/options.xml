<?xml version="1.0"?>
<Options emulated-factor="20" emulated-extra="19" emulated-start="25">
  <Option id="operation" in-name="yes" quick="resize"/>
  <Option id="width" min="60" max="20000" quick="300" time-power="2" slow-divisor="6"/>
  <Option id="images" min="1" max="10000" quick="1" per-second="1"/>
</Options>
