<?xml version="1.0"?>
<Options>
  <Option id="config" in-name="yes" default="defconfig" quick="tinyconfig">
    <Seconds value="tinyconfig">120</Seconds>
  </Option>
  <Option id="source" path="yes"/>
</Options>
