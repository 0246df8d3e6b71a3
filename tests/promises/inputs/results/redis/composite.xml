<?xml version="1.0" encoding="UTF-8"?>
<PhoronixTestSuite>
  <Generated>
    <Title>redis</Title>
    <LastModified>2027-01-02 18:39:30</LastModified>
    <TestClient>mitsuite 0.2.0</TestClient>
    <Description></Description>
  </Generated>
  <System>
    <Identifier>lab: default</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2027-01-02 18:39:26</TimeStamp>
    <TestClientVersion>0.2.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: default","visits":[{"campaign":"0b051bdd873a","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"c4ce2416523a13c6","machine":"lab","naming":"stated","pair":0,"quick":true,"round":1,"route":"runtime","seed":0,"sequence":1,"started":"2027-01-02 18:39:26","state":@STATE@,"turn_seconds":0.02},{"campaign":"0b051bdd873a","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"7ab31e6186003a2c","machine":"lab","naming":"stated","pair":0,"quick":true,"round":2,"route":"runtime","seed":0,"sequence":4,"started":"2027-01-02 18:39:27","state":@STATE@,"turn_seconds":0.02},{"campaign":"0b051bdd873a","configuration":"default","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"14c1b13d738e060d","machine":"lab","naming":"stated","pair":0,"quick":true,"round":3,"route":"runtime","seed":0,"sequence":5,"started":"2027-01-02 18:39:29","state":@STATE@,"turn_seconds":0.02}]}}</JSON>
  </System>
  <System>
    <Identifier>lab: current</Identifier>
    <Hardware>Processor: @PROCESSOR@ (@CORES@ Cores), Memory: 24GB</Hardware>
    <Software>OS: Debian GNU/Linux 12 (bookworm), Kernel: @KERNEL@ (x86_64), File-System: ext4, System Layer: hypervisor</Software>
    <User></User>
    <TimeStamp>2027-01-02 18:39:26</TimeStamp>
    <TestClientVersion>0.2.0</TestClientVersion>
    <Notes></Notes>
    <JSON>{"mitsuite":{"baseline":"default","format":1,"identifier":"lab: current","visits":[{"campaign":"0b051bdd873a","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"1a4a0e1b14ffc305","machine":"lab","naming":"stated","pair":0,"quick":true,"round":1,"route":"runtime","seed":0,"sequence":2,"started":"2027-01-02 18:39:26","state":@STATE@,"turn_seconds":0.02},{"campaign":"0b051bdd873a","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"2a7e0ae06dd869e8","machine":"lab","naming":"stated","pair":0,"quick":true,"round":2,"route":"runtime","seed":0,"sequence":3,"started":"2027-01-02 18:39:27","state":@STATE@,"turn_seconds":0.02},{"campaign":"0b051bdd873a","configuration":"current","dropped":false,"emulated":false,"facts":{"architecture":"x86_64","cores":"@CORES@","cores that the load is sized for":"@CORES@","memory":"24GB","os":"Debian GNU/Linux 12 (bookworm)","processor":"@PROCESSOR@","scratch filesystem":"ext4","vendor":"AMD","virtualization":"hypervisor"},"first_stage":0,"id":"12d96c259745b033","machine":"lab","naming":"stated","pair":0,"quick":true,"round":3,"route":"runtime","seed":0,"sequence":6,"started":"2027-01-02 18:39:29","state":@STATE@,"turn_seconds":0.02}]}}</JSON>
  </System>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET (quick)</Description>
    <Scale>requests/s</Scale>
    <Proportion>HIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>84604.16227</Value>
        <RawString>81700.03859:83589.04196:88675.4864</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"counters":{"busiest_thread_seconds":0.14204,"context_switches":11817.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.15,"interrupts":5475.0,"load_cpu_seconds":0.222774,"load_seconds":0.244798,"load_threads":1.0,"operations":20000.0,"page_faults":805.0,"server_cpu_seconds":0.142591,"steal_seconds":0.03,"system_seconds":0.28,"turns":13.0,"user_seconds":0.09},"id":"0b051bdd873a.0.1","seconds":0.25116187799994805,"value":81700.03858609567,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"c4ce2416523a13c6"},{"trials":[{"counters":{"busiest_thread_seconds":0.153516,"context_switches":12246.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.1,"interrupts":5410.0,"load_cpu_seconds":0.224844,"load_seconds":0.239266,"load_threads":1.0,"operations":20000.0,"page_faults":797.0,"server_cpu_seconds":0.154084,"steal_seconds":0.0,"system_seconds":0.28,"turns":13.0,"user_seconds":0.09},"id":"0b051bdd873a.0.1","seconds":0.24353870999993887,"value":83589.04196484307,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"7ab31e6186003a2c"},{"trials":[{"counters":{"busiest_thread_seconds":0.143333,"context_switches":13181.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.11,"interrupts":6296.0,"load_cpu_seconds":0.220278,"load_seconds":0.225541,"load_threads":1.0,"operations":20000.0,"page_faults":801.0,"server_cpu_seconds":0.143673,"steal_seconds":0.0,"system_seconds":0.25,"turns":12.0,"user_seconds":0.13},"id":"0b051bdd873a.0.1","seconds":0.22974419100000887,"value":88675.4864043513,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"14c1b13d738e060d"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick)","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":true,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.23"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>84289.95304</Value>
        <RawString>82970.85579:84367.98219:85550.82534</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"counters":{"busiest_thread_seconds":0.142088,"context_switches":12090.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.1,"interrupts":5640.0,"load_cpu_seconds":0.233916,"load_seconds":0.241048,"load_threads":1.0,"operations":20000.0,"page_faults":793.0,"server_cpu_seconds":0.142628,"steal_seconds":0.0,"system_seconds":0.28,"turns":13.0,"user_seconds":0.1},"id":"0b051bdd873a.0.1","seconds":0.24566498700005468,"value":82970.8557899225,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"1a4a0e1b14ffc305"},{"trials":[{"counters":{"busiest_thread_seconds":0.15202,"context_switches":11212.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.13,"interrupts":5065.0,"load_cpu_seconds":0.223156,"load_seconds":0.237057,"load_threads":1.0,"operations":20000.0,"page_faults":795.0,"server_cpu_seconds":0.152542,"steal_seconds":0.0,"system_seconds":0.24,"turns":13.0,"user_seconds":0.15},"id":"0b051bdd873a.0.1","seconds":0.241870218999793,"value":84367.9821920928,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"2a7e0ae06dd869e8"},{"trials":[{"counters":{"busiest_thread_seconds":0.138223,"context_switches":12169.0,"foreign_cpu_seconds":0.0,"idle_seconds":0.12,"interrupts":5516.0,"load_cpu_seconds":0.218803,"load_seconds":0.233779,"load_threads":1.0,"operations":20000.0,"page_faults":793.0,"server_cpu_seconds":0.138591,"steal_seconds":0.0,"system_seconds":0.28,"turns":12.0,"user_seconds":0.07},"id":"0b051bdd873a.0.1","seconds":0.23820958200030873,"value":85550.82534117218,"work":{"profile":"8c34bf610560b8bb"}}],"visit":"12d96c259745b033"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick)","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":true,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.24"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET (quick), average latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>0.275318419</Value>
        <RawString>0.275:0.279:0.272</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.25116187799994805,"value":0.275}],"visit":"c4ce2416523a13c6"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24353870999993887,"value":0.279}],"visit":"7ab31e6186003a2c"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.22974419100000887,"value":0.272}],"visit":"14c1b13d738e060d"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), average latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.23"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>0.2759987923</Value>
        <RawString>0.277:0.276:0.275</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24566498700005468,"value":0.277}],"visit":"1a4a0e1b14ffc305"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.241870218999793,"value":0.276}],"visit":"2a7e0ae06dd869e8"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.23820958200030873,"value":0.275}],"visit":"12d96c259745b033"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), average latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.24"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET (quick), median latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>0.2683066541</Value>
        <RawString>0.271:0.263:0.271</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.25116187799994805,"value":0.271}],"visit":"c4ce2416523a13c6"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24353870999993887,"value":0.263}],"visit":"7ab31e6186003a2c"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.22974419100000887,"value":0.271}],"visit":"14c1b13d738e060d"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), median latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.23"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>0.271</Value>
        <RawString>0.271:0.271:0.271</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24566498700005468,"value":0.271}],"visit":"1a4a0e1b14ffc305"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.241870218999793,"value":0.271}],"visit":"2a7e0ae06dd869e8"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.23820958200030873,"value":0.271}],"visit":"12d96c259745b033"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), median latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.24"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET (quick), p99 latency</Description>
    <Scale>ms</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>0.5780254845</Value>
        <RawString>0.543:0.655:0.543</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.25116187799994805,"value":0.543}],"visit":"c4ce2416523a13c6"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24353870999993887,"value":0.655}],"visit":"7ab31e6186003a2c"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.22974419100000887,"value":0.543}],"visit":"14c1b13d738e060d"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), p99 latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.23"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>0.4654660191</Value>
        <RawString>0.447:0.471:0.479</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24566498700005468,"value":0.447}],"visit":"1a4a0e1b14ffc305"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.241870218999793,"value":0.471}],"visit":"2a7e0ae06dd869e8"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.23820958200030873,"value":0.479}],"visit":"12d96c259745b033"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), p99 latency","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.24"}</JSON>
      </Entry>
    </Data>
  </Result>
  <Result>
    <Identifier>local/redis-1.0.0</Identifier>
    <Title>Redis</Title>
    <AppVersion></AppVersion>
    <Arguments>command=get requests=20000 clients=50 pipeline=1 transport=socket</Arguments>
    <Description>Redis GET (quick), server CPU per request</Description>
    <Scale>us</Scale>
    <Proportion>LIB</Proportion>
    <DisplayFormat>BAR_GRAPH</DisplayFormat>
    <Data>
      <Entry>
        <Identifier>lab: default</Identifier>
        <Value>7.334629184</Value>
        <RawString>7.1295421:7.70419495:7.18365695</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.25116187799994805,"value":7.1295421}],"visit":"c4ce2416523a13c6"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24353870999993887,"value":7.704194950000001}],"visit":"7ab31e6186003a2c"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.22974419100000887,"value":7.183656949999999}],"visit":"14c1b13d738e060d"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), server CPU per request","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.23"}</JSON>
      </Entry>
      <Entry>
        <Identifier>lab: current</Identifier>
        <Value>7.223467602</Value>
        <RawString>7.1313768:7.62708775:6.92955045</RawString>
        <JSON>{"mitsuite":{"identifier":"local/redis-1.0.0","samples":[{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.24566498700005468,"value":7.131376800000001}],"visit":"1a4a0e1b14ffc305"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.241870218999793,"value":7.627087750000002}],"visit":"2a7e0ae06dd869e8"},{"trials":[{"id":"0b051bdd873a.0.1","seconds":0.23820958200030873,"value":6.92955045}],"visit":"12d96c259745b033"}],"test":{"forbids_sharing":false,"kind":"application","name":"Redis GET (quick), server CPU per request","options":{"clients":"50","command":"get","generators":"1","instances":"1","io-threads":"1","persistence":"off","pipeline":"1","requests":"20000","transport":"socket","value-size":"3"},"primary":false,"profile":"redis","repeat":0}},"test-run-times":"0.25:0.24:0.24"}</JSON>
      </Entry>
    </Data>
  </Result>
</PhoronixTestSuite>
