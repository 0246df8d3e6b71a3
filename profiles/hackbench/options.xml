<?xml version="1.0"?>
<Options kind="microbenchmark" auto-from-cores="4" emulated-factor="32">
  <Option id="mode" in-name="yes"/>
  <Option id="groups" min="1" max="1000" quick="1" time-power="1" per-core="0.5"/>
  <Option id="loops" min="1" max="100000000" quick="100" per-second="500" slow-divisor="10"/>
</Options>
