<?xml version="1.0"?>
<Options emulated-factor="1" emulated-extra="1.4" emulated-start="3">
  <Option id="mode" in-name="yes"/>
  <Option id="scale" min="1" max="20000" quick="1"/>
  <Option id="clients" min="1" max="5000" quick="4"/>
  <Option id="transport" default="socket"/>
  <Option id="seconds" min="1" max="3600" quick="1" per-second="1"/>
</Options>
