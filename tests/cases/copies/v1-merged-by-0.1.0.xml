<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>v1</Title>
    <LastModified>2026-12-25 16:30:07</LastModified>
    <TestClient>mitsuite 0.1.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>m: off</Identifier>
    <Hardware></Hardware>
    <Software></Software>
    <User></User>
    <TimeStamp>1970-01-01 00:00:00</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"format":1,"identifier":"m: off","visits":[{"configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"fb5922be734ff319","machine":"m","naming":"stated","round":0,"route":"csv","sequence":2}]}}</JSON>
  </System>
  <System>
    <Identifier>m: default</Identifier>
    <Hardware></Hardware>
    <Software></Software>
    <User></User>
    <TimeStamp>1970-01-01 00:00:00</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"format":1,"identifier":"m: default","visits":[{"configuration":"default","dropped":false,"emulated":false,"first_stage":0,"id":"fa4f71bfd9c9e49c","machine":"m","naming":"stated","round":0,"route":"csv","sequence":3}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/b-1.0.0</Identifier>
    <Title>Test b</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>b</Description>
    <Scale>s</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>100.5</Value>
        <RawString>100:101</RawString>
        <JSON>{"mitsuite":{"identifier":"local/b-1.0.0","samples":[{"trials":[{"id":"1","seconds":0.0,"value":100.0},{"id":"2","seconds":0.0,"value":101.0}],"visit":"fb5922be734ff319"}],"test":{"name":"b","primary":true,"profile":"b","repeat":0}}}</JSON>
      </Entry>
      <Entry>
        <Identifier>m: default</Identifier>
        <Value>103.5</Value>
        <RawString>103:104</RawString>
        <JSON>{"mitsuite":{"identifier":"local/b-1.0.0","samples":[{"trials":[{"id":"1","seconds":0.0,"value":103.0},{"id":"2","seconds":0.0,"value":104.0}],"visit":"fa4f71bfd9c9e49c"}],"test":{"name":"b","primary":true,"profile":"b","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
