<?xml version="1.0"?>
<Options kind="microbenchmark" emulated-factor="14">
  <Option id="phase" in-name="yes"/>
  <Option id="files" min="16" max="1000000" quick="500" time-power="1" slow-divisor="10"/>
  <Option id="passes" min="1" max="10000" quick="1" per-second="1"/>
</Options>
