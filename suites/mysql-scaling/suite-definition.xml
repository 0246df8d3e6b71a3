<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>MySQL by threads and buffer pool</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>Percona's design of 2018, with less data: reads over TCP at 1 to 128 threads, with a buffer pool of 137%, 68% and 34% of the data.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute>
    <Test>mysql</Test>
    <OptionSelect>workload=read-only,workload=point-select,transport=tcp,threads=1,threads=2,threads=8,threads=16,threads=64,threads=128,pool=137,pool=68,pool=34,tables=4,rows=500000</OptionSelect>
  </Execute>
</PhoronixTestSuite>
