<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>open-service</Title>
    <LastModified>2026-12-29 15:24:02</LastModified>
    <TestClient>mitsuite 0.1.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2026-12-29 15:24:02</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"61ce8995010e","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"873bb2dfcaaa4738","machine":"lab","naming":"stated","pair":0,"round":1,"route":"runtime","seed":0,"sequence":1,"started":"2026-12-29 15:24:02","state":@STATE@,"turn_seconds":0.02}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2026-12-29 15:24:02</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"61ce8995010e","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"b71e880a65a33403","machine":"lab","naming":"stated","pair":0,"round":1,"route":"runtime","seed":0,"sequence":2,"started":"2026-12-29 15:24:02","state":@STATE@,"turn_seconds":0.02}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/service-orders-1.0.0</Identifier>
    <Title>orders</Title>
    <AppVersion></AppVersion>
    <Arguments>file=6ee2c552eeee2721 seconds=5</Arguments>
    <Description>orders</Description>
    <Scale>ops/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>1009.5</Value>
        <RawString>1014:1005</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"counters":{"context_switches":89.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":63.0,"page_faults":1068.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"61ce8995010e.0.1","seconds":0.011809836000111318,"value":1014.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":94.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":59.0,"page_faults":1071.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"61ce8995010e.0.2","seconds":0.011587208000037208,"value":1005.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"873bb2dfcaaa4738"}],"test":{"name":"orders","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":true,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>1005.5</Value>
        <RawString>1010:1001</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"counters":{"context_switches":92.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":63.0,"page_faults":1088.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"61ce8995010e.0.1","seconds":0.012242255000046498,"value":1010.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":97.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.02,"interrupts":63.0,"page_faults":1071.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"61ce8995010e.0.2","seconds":0.01157000600005631,"value":1001.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"b71e880a65a33403"}],"test":{"name":"orders","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":true,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/service-orders-1.0.0</Identifier>
    <Title>orders</Title>
    <AppVersion></AppVersion>
    <Arguments>file=6ee2c552eeee2721 seconds=5</Arguments>
    <Description>orders, p99 latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>21</Value>
        <RawString>22:20</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"id":"61ce8995010e.0.1","seconds":0.011809836000111318,"value":22.0},{"id":"61ce8995010e.0.2","seconds":0.011587208000037208,"value":20.0}],"visit":"873bb2dfcaaa4738"}],"test":{"name":"orders, p99 latency","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":false,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>21</Value>
        <RawString>22:20</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"id":"61ce8995010e.0.1","seconds":0.012242255000046498,"value":22.0},{"id":"61ce8995010e.0.2","seconds":0.01157000600005631,"value":20.0}],"visit":"b71e880a65a33403"}],"test":{"name":"orders, p99 latency","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":false,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/syscall-1.0.0</Identifier>
    <Title>Kernel entry</Title>
    <AppVersion></AppVersion>
    <Arguments>operation=null milliseconds=60</Arguments>
    <Description>Kernel entry null system call milliseconds=60</Description>
    <Scale>ns/call</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>463.263608</Value>
        <RawString>465.952923:460.574293</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":55.0,"foreign_cpu_seconds":0.005,"idle_seconds":0.06,"interrupts":58.0,"page_faults":490.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":3.0,"user_seconds":0.04},"id":"61ce8995010e.1.1","seconds":0.06267992399989453,"value":465.952923,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":66.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":56.0,"page_faults":550.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":4.0,"user_seconds":0.05},"id":"61ce8995010e.1.2","seconds":0.06649554099999477,"value":460.574293,"work":{"profile":"5282530be50bd1bf"}}],"visit":"873bb2dfcaaa4738"}],"test":{"name":"Kernel entry null system call milliseconds=60","options":{"milliseconds":"60","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.06:0.07"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>466.0959305</Value>
        <RawString>470.652669:461.539192</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":55.0,"foreign_cpu_seconds":0.005,"idle_seconds":0.07,"interrupts":63.0,"page_faults":265.0,"steal_seconds":0.0,"system_seconds":0.04,"turns":4.0,"user_seconds":0.03},"id":"61ce8995010e.1.1","seconds":0.06324028300014106,"value":470.652669,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":52.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":52.0,"page_faults":177.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":4.0,"user_seconds":0.05},"id":"61ce8995010e.1.2","seconds":0.06202874300015537,"value":461.539192,"work":{"profile":"5282530be50bd1bf"}}],"visit":"b71e880a65a33403"}],"test":{"name":"Kernel entry null system call milliseconds=60","options":{"milliseconds":"60","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.06:0.06"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
