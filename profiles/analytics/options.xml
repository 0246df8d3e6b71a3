<?xml version="1.0"?>
<Options emulated-factor="20" emulated-start="15">
  <Option id="query" in-name="yes"/>
  <Option id="orders" min="10000" max="500000000" quick="100000" time-power="1"/>
  <Option id="repeats" min="1" max="100000" quick="5" per-second="8"/>
</Options>
