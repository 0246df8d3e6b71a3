<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>base</Title>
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
    <JSON>{"mitsuite":{"format":1,"identifier":"m: off","visits":[{"campaign":"aefe34dd5104ddc7","configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"48b26d2626c48a88","machine":"m","naming":"stated","round":1,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"b01da03866d4c3cd","machine":"m","naming":"stated","round":2,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"4e9bc4cb6dcdf4c0","machine":"m","naming":"stated","round":3,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"5ac8ac7d5cfb2790","machine":"m","naming":"stated","round":4,"route":"csv","sequence":0}]}}</JSON>
  </System>
  <System>
    <Identifier>m: default</Identifier>
    <Hardware></Hardware>
    <Software></Software>
    <User></User>
    <TimeStamp>1970-01-01 00:00:00</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"format":1,"identifier":"m: default","visits":[{"campaign":"aefe34dd5104ddc7","configuration":"default","dropped":false,"emulated":false,"first_stage":0,"id":"d5de8fa2a2b1382a","machine":"m","naming":"stated","round":1,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"default","dropped":false,"emulated":false,"first_stage":0,"id":"19428d561fd3c915","machine":"m","naming":"stated","round":2,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"default","dropped":false,"emulated":false,"first_stage":0,"id":"0a85ec002064a367","machine":"m","naming":"stated","round":3,"route":"csv","sequence":0},{"campaign":"aefe34dd5104ddc7","configuration":"default","dropped":false,"emulated":false,"first_stage":0,"id":"6ab08e1a1c6aee8c","machine":"m","naming":"stated","round":4,"route":"csv","sequence":0}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/build-1.0.0</Identifier>
    <Title>build</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>build</Description>
    <Scale>s</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>100.1222631</Value>
        <RawString>100:101:99:100.5</RawString>
        <JSON>{"mitsuite":{"identifier":"local/build-1.0.0","samples":[{"trials":[{"id":"1","seconds":0.0,"value":100.0}],"visit":"48b26d2626c48a88"},{"trials":[{"id":"1","seconds":0.0,"value":101.0}],"visit":"b01da03866d4c3cd"},{"trials":[{"id":"1","seconds":0.0,"value":99.0}],"visit":"4e9bc4cb6dcdf4c0"},{"trials":[{"id":"1","seconds":0.0,"value":100.5}],"visit":"5ac8ac7d5cfb2790"}],"test":{"name":"build","primary":true,"profile":"build","repeat":0}}}</JSON>
      </Entry>
      <Entry>
        <Identifier>m: default</Identifier>
        <Value>110.0448496</Value>
        <RawString>110:111.5:108.5:110.2</RawString>
        <JSON>{"mitsuite":{"identifier":"local/build-1.0.0","samples":[{"trials":[{"id":"1","seconds":0.0,"value":110.0}],"visit":"d5de8fa2a2b1382a"},{"trials":[{"id":"1","seconds":0.0,"value":111.5}],"visit":"19428d561fd3c915"},{"trials":[{"id":"1","seconds":0.0,"value":108.5}],"visit":"0a85ec002064a367"},{"trials":[{"id":"1","seconds":0.0,"value":110.2}],"visit":"6ab08e1a1c6aee8c"}],"test":{"name":"build","primary":true,"profile":"build","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
