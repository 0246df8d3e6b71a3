<?xml version="1.0"?>
<Options layout="one-core" auto-from-cores="4" emulated-factor="1" emulated-extra="1.4" emulated-start="3">
  <Option id="mode" in-name="yes"/>
  <Option id="scale" min="1" max="20000" quick="1" per-core="2"/>
  <Option id="clients" min="1" max="5000" quick="4" per-core="2"/>
  <Option id="transport" default="socket"/>
  <Option id="seconds" min="1" max="3600" quick="1" per-second="1"/>
  <Option id="buffers" min="16" max="1000000" per-core="34" omit-default="yes"/>
  <Option id="protocol" default="prepared" omit-default="yes"/>
  <Option id="rate" min="0" max="100000000" sizes-load="yes" omit-default="yes"/>
  <Option id="script" file="yes" replaces="mode" omit-default="yes"/>
  <Option id="setup" file="yes" omit-default="yes"/>
  <Option id="settings" file="yes" omit-default="yes"/>
</Options>
