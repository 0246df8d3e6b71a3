<?xml version="1.0"?>
<PhoronixTestSuite>
  <Generated><Title>Two boots</Title><LastModified>2024-01-01 00:00:00</LastModified><TestClient>Phoronix Test Suite</TestClient><Description></Description></Generated>
  <System><Identifier>first</Identifier><Hardware>Processor: Intel Core i7-8700K @ 4.70GHz (6 Cores), Memory: 16GB</Hardware><Software>OS: Debian 12, Kernel: 6.1.0 (x86_64)</Software><User></User><TimeStamp>2024-01-01 00:00:00</TimeStamp><TestClientVersion>10.8.4</TestClientVersion><Notes></Notes><JSON>{"security":"meltdown: Vulnerable + spectre_v2: Vulnerable IBPB: disabled"}</JSON></System>
  <System><Identifier>second</Identifier><Hardware>Processor: Intel Core i7-8700K @ 4.70GHz (6 Cores), Memory: 16GB</Hardware><Software>OS: Debian 12, Kernel: 6.1.0 (x86_64)</Software><User></User><TimeStamp>2024-01-01 01:00:00</TimeStamp><TestClientVersion>10.8.4</TestClientVersion><Notes></Notes><JSON>{"security":"meltdown: Mitigation of PTI + spectre_v2: Mitigation of Retpolines"}</JSON></System>
  <Result>
    <Identifier>pts/demo-1.0.0</Identifier><Title>Demo</Title><AppVersion>1</AppVersion><Arguments>-x</Arguments><Description>Mode: X</Description><Scale>Operations Per Second</Scale><Proportion>HIB</Proportion><DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry><Identifier>first</Identifier><Value>200</Value><RawString>198:200:202</RawString></Entry>
      <Entry><Identifier>second</Identifier><Value>180</Value><RawString>179:180:181</RawString></Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
