<?xml version="1.0"?>
<Options layout="one-core" auto-from-cores="4" emulated-factor="1" emulated-extra="0.4" emulated-start="1">
  <Option id="connections" min="1" max="10000" quick="16" per-core="16"/>
  <Option id="keep-alive" default="on"/>
  <Option id="client" default="wrk"/>
  <Option id="seconds" min="1" max="3600" quick="1" per-second="1"/>
  <Option id="page-size" min="1" max="67108864" omit-default="yes"/>
  <Option id="tls" default="off" omit-default="yes"/>
  <Option id="proxy" default="off" omit-default="yes"/>
</Options>
