<?xml version="1.0"?>
<Options emulated-factor="27">
  <Option id="command" in-name="yes" default="get,set"/>
  <Option id="requests" min="1000" max="2000000000" quick="20000" per-second="120000"/>
  <Option id="clients" min="1" max="10000"/>
  <Option id="pipeline" min="1" max="1000"/>
  <Option id="transport" default="socket"/>
</Options>
