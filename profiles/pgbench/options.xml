<?xml version="1.0"?>
<Options layout="one-core" auto-from-cores="4" emulated-factor="1" emulated-extra="1.4" emulated-start="3">
  <Option id="mode" in-name="yes"/>
  <!-- Each trial connects anew, and each new backend faults in every page that it touches. With 16 clients and a
       scale of 20, that is two fifths of the server's time in a second on one core, however few requests follow. -->
  <Option id="scale" min="1" max="20000" quick="1" one-core="1" per-core="2"/>
  <Option id="clients" min="1" max="5000" quick="4" one-core="1" per-core="2"/>
  <Option id="transport" default="socket"/>
  <Option id="seconds" min="1" max="3600" quick="1" per-second="1"/>
  <Option id="buffers" min="16" max="1000000" per-core="34" omit-default="yes"/>
  <Option id="protocol" default="prepared" omit-default="yes"/>
  <Option id="rate" min="0" max="100000000" sizes-load="yes" omit-default="yes"/>
  <Option id="script" file="yes" sizes-load="yes" replaces="mode" omit-default="yes"/>
  <Option id="setup" file="yes" sizes-load="yes" omit-default="yes"/>
  <Option id="settings" file="yes" sizes-load="yes" omit-default="yes"/>
</Options>
