<?xml version="1.0"?>
<Options emulated-factor="1" emulated-extra="1" emulated-start="30">
  <Option id="workload" in-name="yes" default="point-select,read-only,read-write" quick="point-select,read-write"/>
  <Option id="threads" min="1" max="4096" quick="2" per-core="2"/>
  <Option id="tables" min="1" max="1000" quick="2" per-core="0.25"/>
  <Option id="rows" min="1000" max="2000000000" quick="50000"/>
  <Option id="distribution" default="uniform"/>
  <Option id="transport" default="socket"/>
  <Option id="pool" min="1" max="10000"/>
  <Option id="sync" default="off"/>
  <Option id="seconds" min="1" max="3600" quick="1" per-second="1"/>
  <Option id="settings" file="yes" omit-default="yes"/>
</Options>
