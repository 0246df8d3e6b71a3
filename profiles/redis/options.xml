<?xml version="1.0"?>
<Options layout="one-core" auto-from-cores="4" emulated-factor="27">
  <Option id="command" in-name="yes" default="get,set"/>
  <Option id="requests" min="1000" max="2000000000" quick="20000" per-second="120000" slow-divisor="10"/>
  <Option id="clients" min="1" max="10000" sizes-load="yes"/>
  <Option id="pipeline" min="1" max="1000"/>
  <Option id="transport" default="socket"/>
  <Option id="value-size" min="1" max="1048576" omit-default="yes"/>
  <Option id="persistence" default="off" omit-default="yes"/>
  <Option id="io-threads" min="1" max="128" sizes-load="yes" omit-default="yes"/>
  <Option id="instances" min="1" max="512" per-core="0.25" omit-default="yes"/>
  <Option id="generators" min="1" max="3" per-core="0.75" omit-default="yes"/>
</Options>
