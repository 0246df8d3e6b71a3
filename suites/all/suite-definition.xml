<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>Everything</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>Every shipped suite and profile.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute><Test>server-suite</Test></Execute>
  <Execute><Test>mysql</Test></Execute>
  <Execute><Test>mysql-scaling</Test></Execute>
  <Execute><Test>mysql-in-memory</Test></Execute>
  <Execute><Test>mysql-cloud</Test></Execute>
  <Execute><Test>analytics</Test></Execute>
  <Execute><Test>kernel-build</Test></Execute>
</PhoronixTestSuite>
