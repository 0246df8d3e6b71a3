<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>MySQL in memory</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>Every sysbench workload at 1, 2 and 8 threads, with all data in the buffer pool.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute>
    <Test>mysql</Test>
    <OptionSelect>workload=point-select,workload=read-only,workload=read-only-10000,workload=read-write,workload=read-write-10000,workload=update-index,workload=update-nonindex,workload=update-one,workload=update-inlist,workload=delete,workload=insert,workload=random-points,workload=hot-points,threads=1,threads=2,threads=8</OptionSelect>
  </Execute>
</PhoronixTestSuite>
