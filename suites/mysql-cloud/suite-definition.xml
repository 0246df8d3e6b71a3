<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>MySQL on a small cloud server</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>Read-only transactions from one thread, on 2 tables of 10,000 rows with uniform keys.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute>
    <Test>mysql</Test>
    <OptionSelect>workload=read-only,tables=2,rows=10000,distribution=uniform,threads=1</OptionSelect>
  </Execute>
</PhoronixTestSuite>
