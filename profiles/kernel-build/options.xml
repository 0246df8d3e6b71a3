<?xml version="1.0"?>
<Options emulated-factor="20" emulated-start="60">
  <Option id="config" in-name="yes" default="defconfig" quick="tinyconfig">
    <Seconds value="tinyconfig">120</Seconds>
  </Option>
  <Option id="source" path="yes"/>
</Options>
