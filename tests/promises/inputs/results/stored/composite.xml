<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>stored</Title>
    <LastModified>2026-12-25 16:16:17</LastModified>
    <TestClient>mitsuite 0.1.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 16GB</Hardware>
    <Software>OS: Linux, Kernel: @KERNEL@ (x86_64), File-System: ext4</Software>
    <User></User>
    <TimeStamp>2026-12-25 16:16:17</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"8a2947bb3dd0","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"c7a0747ef9a7e76b","machine":"lab","naming":"stated","round":1,"route":"runtime","sequence":1,"started":"2026-12-25 16:16:17","state":@STATE@},{"campaign":"8a2947bb3dd0","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"f13da2df60872c2e","machine":"lab","naming":"stated","round":2,"route":"runtime","sequence":4,"started":"2026-12-25 16:16:17","state":@STATE@},{"campaign":"8a2947bb3dd0","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"5149b80d85522ebf","machine":"lab","naming":"stated","round":3,"route":"runtime","sequence":5,"started":"2026-12-25 16:16:17","state":@STATE@}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 16GB</Hardware>
    <Software>OS: Linux, Kernel: @KERNEL@ (x86_64), File-System: ext4</Software>
    <User></User>
    <TimeStamp>2026-12-25 16:16:17</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"8a2947bb3dd0","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"9b2c93dda550c9f1","machine":"lab","naming":"stated","round":1,"route":"runtime","sequence":2,"started":"2026-12-25 16:16:17","state":@STATE@},{"campaign":"8a2947bb3dd0","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"a6694a0b57003a13","machine":"lab","naming":"stated","round":2,"route":"runtime","sequence":3,"started":"2026-12-25 16:16:17","state":@STATE@},{"campaign":"8a2947bb3dd0","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"c9deb6d333c61e48","machine":"lab","naming":"stated","round":3,"route":"runtime","sequence":6,"started":"2026-12-25 16:16:17","state":@STATE@}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/command-1.0.0</Identifier>
    <Title>Command</Title>
    <AppVersion></AppVersion>
    <Arguments>sh bench.sh --metric 'rate: ([0-9]+)'</Arguments>
    <Description>sh bench.sh</Description>
    <Scale>ops/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>1011.660882</Value>
        <RawString>1014:1005:1002:1016:1021:1012</RawString>
        <JSON>{"mitsuite":{"identifier":"local/command-1.0.0","samples":[{"trials":[{"counters":{"context_switches":32.0,"idle_seconds":0.01,"interrupts":29.0,"page_faults":297.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.005432348,"value":1014.0},{"counters":{"context_switches":30.0,"idle_seconds":0.01,"interrupts":25.0,"page_faults":292.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.006261481,"value":1005.0}],"visit":"c7a0747ef9a7e76b"},{"trials":[{"counters":{"context_switches":34.0,"idle_seconds":0.02,"interrupts":27.0,"page_faults":309.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.006832058,"value":1002.0},{"counters":{"context_switches":30.0,"idle_seconds":0.0,"interrupts":25.0,"page_faults":302.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.006971509,"value":1016.0}],"visit":"f13da2df60872c2e"},{"trials":[{"counters":{"context_switches":30.0,"idle_seconds":0.0,"interrupts":24.0,"page_faults":305.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.006627916,"value":1021.0},{"counters":{"context_switches":31.0,"idle_seconds":0.01,"interrupts":24.0,"page_faults":309.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.00708969,"value":1012.0}],"visit":"5149b80d85522ebf"}],"test":{"name":"sh bench.sh","options":{"command":"sh bench.sh","metric":"rate: ([0-9]+)"},"primary":true,"profile":"command","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>1010.327523</Value>
        <RawString>1010:1001:1006:1020:1017:1008</RawString>
        <JSON>{"mitsuite":{"identifier":"local/command-1.0.0","samples":[{"trials":[{"counters":{"context_switches":31.0,"idle_seconds":0.0,"interrupts":24.0,"page_faults":297.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.006318076,"value":1010.0},{"counters":{"context_switches":30.0,"idle_seconds":0.01,"interrupts":26.0,"page_faults":301.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.007121049,"value":1001.0}],"visit":"9b2c93dda550c9f1"},{"trials":[{"counters":{"context_switches":36.0,"idle_seconds":0.0,"interrupts":27.0,"page_faults":302.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.006841957,"value":1006.0},{"counters":{"context_switches":32.0,"idle_seconds":0.0,"interrupts":25.0,"page_faults":298.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.006738603,"value":1020.0}],"visit":"a6694a0b57003a13"},{"trials":[{"counters":{"context_switches":31.0,"idle_seconds":0.01,"interrupts":28.0,"page_faults":315.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"8a2947bb3dd0.0.1","seconds":0.006528791,"value":1017.0},{"counters":{"context_switches":31.0,"idle_seconds":0.01,"interrupts":27.0,"page_faults":305.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"8a2947bb3dd0.0.2","seconds":0.006952674,"value":1008.0}],"visit":"c9deb6d333c61e48"}],"test":{"name":"sh bench.sh","options":{"command":"sh bench.sh","metric":"rate: ([0-9]+)"},"primary":true,"profile":"command","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01:0.01"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
