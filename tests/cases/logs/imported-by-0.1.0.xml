<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>old</Title>
    <LastModified>2026-12-25 16:30:01</LastModified>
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
    <JSON>{"mitsuite":{"format":1,"identifier":"m: off","visits":[{"configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"91aaeb8d4a3811cc","machine":"m","naming":"stated","round":0,"route":"import","sequence":0},{"configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"05a995f32ace912a","machine":"m","naming":"stated","round":0,"route":"import","sequence":0},{"configuration":"off","dropped":false,"emulated":false,"first_stage":0,"id":"2abb5e0d69390c78","machine":"m","naming":"stated","round":0,"route":"import","sequence":0}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/pgbench-1.0.0</Identifier>
    <Title>pgbench</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>pgbench</Description>
    <Scale>transactions/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>13740.48107</Value>
        <RawString>13740.48107</RawString>
        <JSON>{"mitsuite":{"identifier":"local/pgbench-1.0.0","samples":[{"trials":[{"id":"f7454605e85080a6","seconds":0.0,"value":13740.481068}],"visit":"91aaeb8d4a3811cc"}],"test":{"name":"pgbench","primary":true,"profile":"pgbench","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/pgbench-1.0.0</Identifier>
    <Title>pgbench</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>pgbench, average latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>0.146</Value>
        <RawString>0.146</RawString>
        <JSON>{"mitsuite":{"identifier":"local/pgbench-1.0.0","samples":[{"trials":[{"id":"f7454605e85080a6","seconds":0.0,"value":0.146}],"visit":"91aaeb8d4a3811cc"}],"test":{"name":"pgbench, average latency","primary":false,"profile":"pgbench","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/sysbench-1.0.0</Identifier>
    <Title>sysbench</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>sysbench</Description>
    <Scale>transactions/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>57.26</Value>
        <RawString>57.26</RawString>
        <JSON>{"mitsuite":{"identifier":"local/sysbench-1.0.0","samples":[{"trials":[{"id":"4255a1edb1618f80","seconds":0.0,"value":57.26}],"visit":"05a995f32ace912a"}],"test":{"name":"sysbench","primary":true,"profile":"sysbench","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/sysbench-1.0.0</Identifier>
    <Title>sysbench</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>sysbench, qps</Description>
    <Scale>queries/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>916.18</Value>
        <RawString>916.18</RawString>
        <JSON>{"mitsuite":{"identifier":"local/sysbench-1.0.0","samples":[{"trials":[{"id":"4255a1edb1618f80","seconds":0.0,"value":916.18}],"visit":"05a995f32ace912a"}],"test":{"name":"sysbench, qps","primary":false,"profile":"sysbench","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/sysbench-1.0.0</Identifier>
    <Title>sysbench</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>sysbench, p95 latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>3.43</Value>
        <RawString>3.43</RawString>
        <JSON>{"mitsuite":{"identifier":"local/sysbench-1.0.0","samples":[{"trials":[{"id":"4255a1edb1618f80","seconds":0.0,"value":3.43}],"visit":"05a995f32ace912a"}],"test":{"name":"sysbench, p95 latency","primary":false,"profile":"sysbench","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>redis</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>redis, SET</Description>
    <Scale>requests/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>66666.67</Value>
        <RawString>66666.67</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"ccc97c57f3741d51","seconds":0.0,"value":66666.67}],"visit":"2abb5e0d69390c78"}],"test":{"name":"redis, SET","primary":true,"profile":"redis","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>redis</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>redis, GET</Description>
    <Scale>requests/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>62500</Value>
        <RawString>62500</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"ccc97c57f3741d51","seconds":0.0,"value":62500.0}],"visit":"2abb5e0d69390c78"}],"test":{"name":"redis, GET","primary":true,"profile":"redis","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>redis</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>redis, SET average latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>0.784</Value>
        <RawString>0.784</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"ccc97c57f3741d51","seconds":0.0,"value":0.784}],"visit":"2abb5e0d69390c78"}],"test":{"name":"redis, SET average latency","primary":false,"profile":"redis","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>redis</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>redis, GET average latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>m: off</Identifier>
        <Value>0.855</Value>
        <RawString>0.855</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"ccc97c57f3741d51","seconds":0.0,"value":0.855}],"visit":"2abb5e0d69390c78"}],"test":{"name":"redis, GET average latency","primary":false,"profile":"redis","repeat":0}}}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
