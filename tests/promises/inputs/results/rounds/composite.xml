<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>rounds</Title>
    <LastModified>2026-12-25 16:20:31</LastModified>
    <TestClient>mitsuite 0.1.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 16GB</Hardware>
    <Software>OS: Linux, Kernel: @KERNEL@ (x86_64), File-System: ext4</Software>
    <User></User>
    <TimeStamp>2026-12-25 16:20:30</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"40a8ffb16f0e","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"66bfff6c7550a07e","machine":"lab","naming":"stated","round":1,"route":"runtime","sequence":1,"started":"2026-12-25 16:20:30","state":@STATE@}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 16GB</Hardware>
    <Software>OS: Linux, Kernel: @KERNEL@ (x86_64), File-System: ext4</Software>
    <User></User>
    <TimeStamp>2026-12-25 16:20:30</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"40a8ffb16f0e","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","memory":"16GB","os":"Linux","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"Intel","virtualization":"none"},"first_stage":0,"id":"b612f85b166cb33f","machine":"lab","naming":"stated","round":1,"route":"runtime","sequence":2,"started":"2026-12-25 16:20:30","state":@STATE@}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/letters-1.0.0</Identifier>
    <Title>Letters</Title>
    <AppVersion></AppVersion>
    <Arguments></Arguments>
    <Description>Letters</Description>
    <Scale>letters</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>26</Value>
        <RawString>26:26</RawString>
        <JSON>{"mitsuite":{"identifier":"local/letters-1.0.0","samples":[{"trials":[{"counters":{"context_switches":34.0,"idle_seconds":0.01,"interrupts":29.0,"page_faults":481.0,"steal_seconds":0.0,"system_seconds":0.02,"user_seconds":0.0},"id":"40a8ffb16f0e.0.1","seconds":0.011960267,"value":26.0},{"counters":{"context_switches":26.0,"idle_seconds":0.01,"interrupts":21.0,"page_faults":474.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"40a8ffb16f0e.0.2","seconds":0.011142477,"value":26.0}],"visit":"66bfff6c7550a07e"}],"test":{"name":"Letters","primary":true,"profile":"letters","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>26</Value>
        <RawString>26:26</RawString>
        <JSON>{"mitsuite":{"identifier":"local/letters-1.0.0","samples":[{"trials":[{"counters":{"context_switches":23.0,"idle_seconds":0.01,"interrupts":19.0,"page_faults":499.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"40a8ffb16f0e.0.1","seconds":0.009779695,"value":26.0},{"counters":{"context_switches":27.0,"idle_seconds":0.01,"interrupts":16.0,"page_faults":493.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"40a8ffb16f0e.0.2","seconds":0.010229318,"value":26.0}],"visit":"b612f85b166cb33f"}],"test":{"name":"Letters","primary":true,"profile":"letters","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/syscall-1.0.0</Identifier>
    <Title>Kernel entry</Title>
    <AppVersion></AppVersion>
    <Arguments>operation=null milliseconds=10</Arguments>
    <Description>Kernel entry null system call milliseconds=10</Description>
    <Scale>ns/call</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>723.930075</Value>
        <RawString>741.6232:706.23695</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":32.0,"idle_seconds":0.02,"interrupts":30.0,"page_faults":148.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"40a8ffb16f0e.1.1","seconds":0.020452212,"value":741.6232},{"counters":{"context_switches":24.0,"idle_seconds":0.02,"interrupts":25.0,"page_faults":148.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"40a8ffb16f0e.1.2","seconds":0.018193484,"value":706.23695}],"visit":"66bfff6c7550a07e"}],"test":{"name":"Kernel entry null system call milliseconds=10","options":{"milliseconds":"10","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.02:0.02"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>672.875975</Value>
        <RawString>654.59025:691.1617</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":18.0,"idle_seconds":0.02,"interrupts":19.0,"page_faults":154.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.02},"id":"40a8ffb16f0e.1.1","seconds":0.017138109,"value":654.59025},{"counters":{"context_switches":20.0,"idle_seconds":0.02,"interrupts":21.0,"page_faults":153.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"40a8ffb16f0e.1.2","seconds":0.017819564,"value":691.1617}],"visit":"b612f85b166cb33f"}],"test":{"name":"Kernel entry null system call milliseconds=10","options":{"milliseconds":"10","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.02:0.02"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/command-1.0.0</Identifier>
    <Title>Command</Title>
    <AppVersion></AppVersion>
    <Arguments>sh bench.sh --metric 'rate: ([0-9]+)' --setup 'echo "$GREETING" &gt;&gt;set-up' --teardown 'echo done &gt;&gt;torn-down'</Arguments>
    <Description>sh bench.sh</Description>
    <Scale>ops/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>1007</Value>
        <RawString>1000:1014</RawString>
        <JSON>{"mitsuite":{"identifier":"local/command-1.0.0","samples":[{"trials":[{"counters":{"context_switches":31.0,"idle_seconds":0.01,"interrupts":24.0,"page_faults":305.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"40a8ffb16f0e.2.1","seconds":0.005764931,"value":1000.0},{"counters":{"context_switches":34.0,"idle_seconds":0.01,"interrupts":26.0,"page_faults":300.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"40a8ffb16f0e.2.2","seconds":0.006901769,"value":1014.0}],"visit":"66bfff6c7550a07e"}],"test":{"name":"sh bench.sh","options":{"command":"sh bench.sh","metric":"rate: ([0-9]+)","setup":"echo \"$GREETING\" &gt;&gt;set-up","teardown":"echo done &gt;&gt;torn-down"},"primary":true,"profile":"command","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>1012</Value>
        <RawString>1005:1019</RawString>
        <JSON>{"mitsuite":{"identifier":"local/command-1.0.0","samples":[{"trials":[{"counters":{"context_switches":31.0,"idle_seconds":0.02,"interrupts":27.0,"page_faults":310.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"40a8ffb16f0e.2.1","seconds":0.006771696,"value":1005.0},{"counters":{"context_switches":30.0,"idle_seconds":0.01,"interrupts":24.0,"page_faults":307.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"40a8ffb16f0e.2.2","seconds":0.006899915,"value":1019.0}],"visit":"b612f85b166cb33f"}],"test":{"name":"sh bench.sh","options":{"command":"sh bench.sh","metric":"rate: ([0-9]+)","setup":"echo \"$GREETING\" &gt;&gt;set-up","teardown":"echo done &gt;&gt;torn-down"},"primary":true,"profile":"command","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
