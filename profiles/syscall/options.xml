<?xml version="1.0"?>
<Options kind="microbenchmark" emulated-factor="1" emulated-extra="0.2">
  <Option id="operation" in-name="yes">
    <Unit value="null">ns/call</Unit>
    <Unit value="page-fault">ns/fault</Unit>
    <Unit value="context-switch">ns/switch</Unit>
  </Option>
  <Option id="milliseconds" min="10" max="3600000" quick="300" per-second="1000"/>
</Options>
