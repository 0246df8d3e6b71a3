<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>Server suite</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>Databases, web servers, file and process handling, image processing, and the cost of entering the kernel.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute><Test>pgbench</Test></Execute>
  <Execute><Test>redis</Test></Execute>
  <Execute><Test>nginx</Test></Execute>
  <Execute><Test>apache</Test></Execute>
  <Execute><Test>compilebench</Test></Execute>
  <Execute><Test>osbench</Test></Execute>
  <Execute><Test>gimp</Test></Execute>
  <Execute><Test>hackbench</Test></Execute>
  <Execute><Test>syscall</Test></Execute>
</PhoronixTestSuite>
