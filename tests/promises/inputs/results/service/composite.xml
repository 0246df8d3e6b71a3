<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>service</Title>
    <LastModified>2026-12-29 15:24:02</LastModified>
    <TestClient>mitsuite 0.1.0</TestClient>
    <Description></Description>
    <Notes>After the BIOS update</Notes>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2026-12-29 15:24:00</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"7cb5ad620903","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"4f45b046b102ba61","machine":"lab","naming":"stated","pair":0,"round":1,"route":"runtime","seed":0,"sequence":1,"started":"2026-12-29 15:24:00","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02},{"campaign":"7cb5ad620903","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"f66b8bc0b6cc5905","machine":"lab","naming":"stated","pair":0,"round":2,"route":"runtime","seed":0,"sequence":4,"started":"2026-12-29 15:24:01","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02},{"campaign":"7cb5ad620903","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"04770744e0b67750","machine":"lab","naming":"stated","pair":0,"round":3,"route":"runtime","seed":0,"sequence":5,"started":"2026-12-29 15:24:01","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2026-12-29 15:24:00</TimeStamp>
    <TestClientVersion>0.1.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"7cb5ad620903","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"462575c569f842e1","machine":"lab","naming":"stated","pair":0,"round":1,"route":"runtime","seed":0,"sequence":2,"started":"2026-12-29 15:24:00","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02},{"campaign":"7cb5ad620903","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"9f140d2cb978bbc3","machine":"lab","naming":"stated","pair":0,"round":2,"route":"runtime","seed":0,"sequence":3,"started":"2026-12-29 15:24:01","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02},{"campaign":"7cb5ad620903","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"5cbf08c73adce017","machine":"lab","naming":"stated","pair":0,"round":3,"route":"runtime","seed":0,"sequence":6,"started":"2026-12-29 15:24:01","state":@STATE@,"tags":["cache-tier"],"turn_seconds":0.02}]}}</JSON>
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
        <Value>1009.498679</Value>
        <RawString>1014:1005:1016:1007:1012:1003</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"counters":{"context_switches":98.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":61.0,"page_faults":1078.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"7cb5ad620903.0.1","seconds":0.012156685000036305,"value":1014.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":85.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":57.0,"page_faults":1086.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.01},"id":"7cb5ad620903.0.2","seconds":0.012843720000091707,"value":1005.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"4f45b046b102ba61"},{"trials":[{"counters":{"context_switches":90.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.0,"interrupts":60.0,"page_faults":1075.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"7cb5ad620903.0.1","seconds":0.010216473999889786,"value":1016.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":92.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":63.0,"page_faults":1105.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"7cb5ad620903.0.2","seconds":0.010385349999978644,"value":1007.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"f66b8bc0b6cc5905"},{"trials":[{"counters":{"context_switches":95.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":55.0,"page_faults":1064.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"7cb5ad620903.0.1","seconds":0.010426777000020593,"value":1012.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":102.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":63.0,"page_faults":1072.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.0},"id":"7cb5ad620903.0.2","seconds":0.011656669000103648,"value":1003.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"04770744e0b67750"}],"test":{"name":"orders","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":true,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>1015.166639</Value>
        <RawString>1015:1020:1011:1008:1022</RawString>
        <JSON>{"error":"the load ended with exit status 7: rate: 1010","mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"error":"the load ended with exit status 7: rate: 1010","id":"7cb5ad620903.0.1","seconds":0.0},{"counters":{"context_switches":95.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.0,"interrupts":62.0,"page_faults":1078.0,"steal_seconds":0.0,"system_seconds":0.02,"user_seconds":0.0},"id":"7cb5ad620903.0.2","seconds":0.01071917400008715,"value":1015.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"462575c569f842e1"},{"trials":[{"counters":{"context_switches":103.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.02,"interrupts":61.0,"page_faults":1083.0,"steal_seconds":0.0,"system_seconds":0.0,"user_seconds":0.0},"id":"7cb5ad620903.0.1","seconds":0.01048540600004344,"value":1020.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":93.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":65.0,"page_faults":1071.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"7cb5ad620903.0.2","seconds":0.010386852000010549,"value":1011.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"9f140d2cb978bbc3"},{"trials":[{"counters":{"context_switches":100.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":64.0,"page_faults":1084.0,"steal_seconds":0.0,"system_seconds":0.02,"user_seconds":0.0},"id":"7cb5ad620903.0.1","seconds":0.011961950999875626,"value":1008.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}},{"counters":{"context_switches":97.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.01,"interrupts":66.0,"page_faults":1066.0,"steal_seconds":0.0,"system_seconds":0.01,"user_seconds":0.01},"id":"7cb5ad620903.0.2","seconds":0.012744585000064035,"value":1022.0,"work":{"./orders.sh":"2928623ccc8d3987","service":"6ee2c552eeee2721"}}],"visit":"5cbf08c73adce017"}],"test":{"name":"orders","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":true,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01"}</JSON>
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
        <Value>20.66532972</Value>
        <RawString>22:20:20:21:20:21</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"id":"7cb5ad620903.0.1","seconds":0.012156685000036305,"value":22.0},{"id":"7cb5ad620903.0.2","seconds":0.012843720000091707,"value":20.0}],"visit":"4f45b046b102ba61"},{"trials":[{"id":"7cb5ad620903.0.1","seconds":0.010216473999889786,"value":20.0},{"id":"7cb5ad620903.0.2","seconds":0.010385349999978644,"value":21.0}],"visit":"f66b8bc0b6cc5905"},{"trials":[{"id":"7cb5ad620903.0.1","seconds":0.010426777000020593,"value":20.0},{"id":"7cb5ad620903.0.2","seconds":0.011656669000103648,"value":21.0}],"visit":"04770744e0b67750"}],"test":{"name":"orders, p99 latency","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":false,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01:0.01"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>20.66532972</Value>
        <RawString>21:20:21:20:21</RawString>
        <JSON>{"mitsuite":{"identifier":"local/service-orders-1.0.0","samples":[{"trials":[{"id":"7cb5ad620903.0.2","seconds":0.01071917400008715,"value":21.0}],"visit":"462575c569f842e1"},{"trials":[{"id":"7cb5ad620903.0.1","seconds":0.01048540600004344,"value":20.0},{"id":"7cb5ad620903.0.2","seconds":0.010386852000010549,"value":21.0}],"visit":"9f140d2cb978bbc3"},{"trials":[{"id":"7cb5ad620903.0.1","seconds":0.011961950999875626,"value":20.0},{"id":"7cb5ad620903.0.2","seconds":0.012744585000064035,"value":21.0}],"visit":"5cbf08c73adce017"}],"test":{"name":"orders, p99 latency","options":{"load.run":"sh orders.sh","metric.1":"rate: ([0-9]+): rate: ([0-9]+) in 'ops/s', higher is better, primary","metric.2":"p99 latency: p99: ([0-9]+) in 'ms', lower is better","seconds":"5","server.1.ready":"true","server.1.start":"exec sleep 600","setup":"echo set-up &gt;&gt;orders.log","teardown":"echo torn-down &gt;&gt;orders.log"},"primary":false,"profile":"service orders","repeat":0}},"test-run-times":"0.01:0.01:0.01:0.01:0.01"}</JSON>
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
        <Value>460.8311307</Value>
        <RawString>463.378738:461.106186:467.338223:461.241079:460.969764:451.0339</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":40.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":50.0,"page_faults":183.0,"steal_seconds":0.0,"system_seconds":0.04,"turns":3.0,"user_seconds":0.03},"id":"7cb5ad620903.1.1","seconds":0.0622641059999296,"value":463.378738,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":50.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":51.0,"page_faults":180.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":4.0,"user_seconds":0.04},"id":"7cb5ad620903.1.2","seconds":0.0665565939998487,"value":461.106186,"work":{"profile":"5282530be50bd1bf"}}],"visit":"4f45b046b102ba61"},{"trials":[{"counters":{"context_switches":46.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":54.0,"page_faults":186.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":3.0,"user_seconds":0.06},"id":"7cb5ad620903.1.1","seconds":0.06298795399993651,"value":467.338223,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":42.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":49.0,"page_faults":181.0,"steal_seconds":0.0,"system_seconds":0.01,"turns":4.0,"user_seconds":0.05},"id":"7cb5ad620903.1.2","seconds":0.0667092619999039,"value":461.241079,"work":{"profile":"5282530be50bd1bf"}}],"visit":"f66b8bc0b6cc5905"},{"trials":[{"counters":{"context_switches":38.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":57.0,"page_faults":187.0,"steal_seconds":0.0,"system_seconds":0.03,"turns":3.0,"user_seconds":0.05},"id":"7cb5ad620903.1.1","seconds":0.06656666999992922,"value":460.969764,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":48.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":50.0,"page_faults":180.0,"steal_seconds":0.0,"system_seconds":0.03,"turns":4.0,"user_seconds":0.03},"id":"7cb5ad620903.1.2","seconds":0.0652228550000018,"value":451.0339,"work":{"profile":"5282530be50bd1bf"}}],"visit":"04770744e0b67750"}],"test":{"name":"Kernel entry null system call milliseconds=60","options":{"milliseconds":"60","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.06:0.07:0.06:0.07:0.07:0.07"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>465.6246929</Value>
        <RawString>467.641092:465.382369:468.488062:464.627654:470.446385:457.173243</RawString>
        <JSON>{"mitsuite":{"identifier":"local/syscall-1.0.0","samples":[{"trials":[{"counters":{"context_switches":56.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.05,"interrupts":57.0,"page_faults":206.0,"steal_seconds":0.0,"system_seconds":0.04,"turns":4.0,"user_seconds":0.03},"id":"7cb5ad620903.1.1","seconds":0.06270171500000288,"value":467.641092,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":48.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":48.0,"page_faults":174.0,"steal_seconds":0.0,"system_seconds":0.04,"turns":4.0,"user_seconds":0.04},"id":"7cb5ad620903.1.2","seconds":0.062273425000057614,"value":465.382369,"work":{"profile":"5282530be50bd1bf"}}],"visit":"462575c569f842e1"},{"trials":[{"counters":{"context_switches":57.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":62.0,"page_faults":188.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":4.0,"user_seconds":0.03},"id":"7cb5ad620903.1.1","seconds":0.06299925899998016,"value":468.488062,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":58.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":53.0,"page_faults":183.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":4.0,"user_seconds":0.05},"id":"7cb5ad620903.1.2","seconds":0.062459114999910526,"value":464.627654,"work":{"profile":"5282530be50bd1bf"}}],"visit":"9f140d2cb978bbc3"},{"trials":[{"counters":{"context_switches":58.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.07,"interrupts":62.0,"page_faults":187.0,"steal_seconds":0.0,"system_seconds":0.01,"turns":4.0,"user_seconds":0.05},"id":"7cb5ad620903.1.1","seconds":0.06298706300003687,"value":470.446385,"work":{"profile":"5282530be50bd1bf"}},{"counters":{"context_switches":35.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.06,"interrupts":42.0,"page_faults":177.0,"steal_seconds":0.0,"system_seconds":0.02,"turns":3.0,"user_seconds":0.05},"id":"7cb5ad620903.1.2","seconds":0.06601409500012778,"value":457.173243,"work":{"profile":"5282530be50bd1bf"}}],"visit":"5cbf08c73adce017"}],"test":{"name":"Kernel entry null system call milliseconds=60","options":{"milliseconds":"60","operation":"null"},"primary":true,"profile":"syscall","repeat":0}},"test-run-times":"0.06:0.06:0.06:0.06:0.06:0.07"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
