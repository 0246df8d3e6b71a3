<?xml version="1.0"?>
<PhoronixTestSuite>
  <SuiteInformation>
    <Title>Server suite at full load</Title>
    <Version>1.0.0</Version>
    <TestType>System</TestType>
    <Description>The server suite with clients, workers and data that follow the machine's cores.</Description>
    <Maintainer>mitsuite</Maintainer>
  </SuiteInformation>
  <Execute><Test>pgbench</Test><OptionSelect>clients=auto,scale=auto,buffers=auto</OptionSelect></Execute>
  <Execute><Test>redis</Test><OptionSelect>instances=auto,generators=auto</OptionSelect></Execute>
  <Execute><Test>nginx</Test><OptionSelect>connections=auto</OptionSelect></Execute>
  <Execute><Test>apache</Test><OptionSelect>connections=auto</OptionSelect></Execute>
  <Execute><Test>compilebench</Test></Execute>
  <Execute><Test>osbench</Test></Execute>
  <Execute><Test>gimp</Test></Execute>
  <Execute><Test>hackbench</Test><OptionSelect>groups=auto</OptionSelect></Execute>
  <Execute><Test>syscall</Test></Execute>
</PhoronixTestSuite>
