<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>open-redis</Title>
    <LastModified>2027-01-02 18:39:31</LastModified>
    <TestClient>mitsuite 0.2.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2027-01-02 18:39:30</TimeStamp>
    <TestClientVersion>0.2.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"70e0e7c76d88","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"fc8cfaf4e42ec979","machine":"lab","naming":"stated","pair":0,"quick":false,"round":1,"route":"runtime","seed":0,"sequence":1,"started":"2027-01-02 18:39:30","state":@STATE@,"turn_seconds":0.0}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2027-01-02 18:39:31</TimeStamp>
    <TestClientVersion>0.2.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"70e0e7c76d88","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"49236cec239bc863","machine":"lab","naming":"stated","pair":0,"quick":false,"round":1,"route":"runtime","seed":0,"sequence":2,"started":"2027-01-02 18:39:31","state":@STATE@,"turn_seconds":0.0}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET requests=20000</Description>
    <Scale>requests/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>79866.095</Value>
        <RawString>78431.38:81300.81</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"counters":{"busiest_thread_seconds":0.136683,"context_switches":12185.0,"foreign_cpu_seconds":0.039,"idle_seconds":0.16,"interrupts":4306.0,"load_cpu_seconds":0.217312,"load_seconds":0.255,"load_threads":1.0,"operations":20000.0,"page_faults":5672.0,"server_cpu_seconds":0.136683,"steal_seconds":0.0,"system_seconds":0.28,"user_seconds":0.09,"warm_up_seconds":0.283},"id":"70e0e7c76d88.0.1","seconds":0.26623774000017875,"value":78431.38,"work":{"profile":"8c34bf610560b8bb"}},{"counters":{"busiest_thread_seconds":0.14048,"context_switches":9841.0,"foreign_cpu_seconds":0.03,"idle_seconds":0.17,"interrupts":3857.0,"load_cpu_seconds":0.215767,"load_seconds":0.246,"load_threads":1.0,"operations":20000.0,"page_faults":5655.0,"server_cpu_seconds":0.14048,"steal_seconds":0.0,"system_seconds":0.21,"user_seconds":0.14},"id":"70e0e7c76d88.0.2","seconds":0.2566752710004039,"value":81300.81,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"fc8cfaf4e42ec979"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":true,"profile":"redis","repeat":0}},"test-run-times":"0.27:0.26"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>82372.885</Value>
        <RawString>84745.77:80000</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"counters":{"busiest_thread_seconds":0.134273,"context_switches":11562.0,"foreign_cpu_seconds":0.03,"idle_seconds":0.09,"interrupts":5098.0,"load_cpu_seconds":0.217488,"load_seconds":0.236,"load_threads":1.0,"operations":20000.0,"page_faults":5239.0,"server_cpu_seconds":0.134273,"steal_seconds":0.0,"system_seconds":0.29,"user_seconds":0.1,"warm_up_seconds":0.272},"id":"70e0e7c76d88.0.1","seconds":0.2458402299998852,"value":84745.77,"work":{"profile":"8c34bf610560b8bb"}},{"counters":{"busiest_thread_seconds":0.132158,"context_switches":10624.0,"foreign_cpu_seconds":0.03,"idle_seconds":0.13,"interrupts":3940.0,"load_cpu_seconds":0.216467,"load_seconds":0.25,"load_threads":1.0,"operations":20000.0,"page_faults":5691.0,"server_cpu_seconds":0.132158,"steal_seconds":0.0,"system_seconds":0.31,"user_seconds":0.08},"id":"70e0e7c76d88.0.2","seconds":0.2613174100001743,"value":80000.0,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"49236cec239bc863"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":true,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.26"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET requests=20000, average latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>0.3525</Value>
        <RawString>0.356:0.349</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.26623774000017875,"value":0.356},{"id":"70e0e7c76d88.0.2","seconds":0.2566752710004039,"value":0.349}],"visit":"fc8cfaf4e42ec979"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, average latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.27:0.26"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>0.3355</Value>
        <RawString>0.319:0.352</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.2458402299998852,"value":0.319},{"id":"70e0e7c76d88.0.2","seconds":0.2613174100001743,"value":0.352}],"visit":"49236cec239bc863"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, average latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.26"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET requests=20000, median latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>0.267</Value>
        <RawString>0.271:0.263</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.26623774000017875,"value":0.271},{"id":"70e0e7c76d88.0.2","seconds":0.2566752710004039,"value":0.263}],"visit":"fc8cfaf4e42ec979"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, median latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.27:0.26"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>0.271</Value>
        <RawString>0.271:0.271</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.2458402299998852,"value":0.271},{"id":"70e0e7c76d88.0.2","seconds":0.2613174100001743,"value":0.271}],"visit":"49236cec239bc863"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, median latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.26"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET requests=20000, p99 latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>1.179</Value>
        <RawString>0.847:1.511</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.26623774000017875,"value":0.847},{"id":"70e0e7c76d88.0.2","seconds":0.2566752710004039,"value":1.511}],"visit":"fc8cfaf4e42ec979"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, p99 latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.27:0.26"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>1.043</Value>
        <RawString>1.207:0.879</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.2458402299998852,"value":1.207},{"id":"70e0e7c76d88.0.2","seconds":0.2613174100001743,"value":0.879}],"visit":"49236cec239bc863"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, p99 latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.26"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET requests=20000, server CPU per request</Description>
    <Scale>us</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>6.929086675</Value>
        <RawString>6.83416455:7.0240088</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.26623774000017875,"value":6.83416455},{"id":"70e0e7c76d88.0.2","seconds":0.2566752710004039,"value":7.024008800000001}],"visit":"fc8cfaf4e42ec979"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, server CPU per request","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.27:0.26"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>6.66077765</Value>
        <RawString>6.71365135:6.60790395</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"70e0e7c76d88.0.1","seconds":0.2458402299998852,"value":6.71365135},{"id":"70e0e7c76d88.0.2","seconds":0.2613174100001743,"value":6.60790395}],"visit":"49236cec239bc863"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET requests=20000, server CPU per request","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.26"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
