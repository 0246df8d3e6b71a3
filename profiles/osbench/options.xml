<?xml version="1.0"?>
<Options kind="microbenchmark" emulated-factor="1" emulated-extra="1">
  <Option id="operation" in-name="yes">
    <Unit value="files">us/file</Unit>
    <Unit value="threads">us/thread</Unit>
    <Unit value="processes">us/process</Unit>
    <Unit value="programs">us/program</Unit>
    <Unit value="memory">ns/alloc</Unit>
  </Option>
  <Option id="milliseconds" min="10" max="3600000" quick="300" per-second="1000"/>
</Options>
