<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Kernel entry</Title>
    <Description>The time to enter and leave the kernel, on one core. This is where most protections do their work, so it is the most sensitive probe; no application pays this much.</Description>
    <ResultScale>ns</ResultScale>
    <Proportion>LIB</Proportion>
    <Executable>syscall</Executable>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <TestType>OS</TestType>
    <EstimatedTimePerRun>3</EstimatedTimePerRun>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Operation</DisplayName>
      <Identifier>operation</Identifier>
      <Menu>
        <Entry><Name>null system call</Name><Value>null</Value></Entry>
        <Entry><Name>page fault</Name><Value>page-fault</Value></Entry>
        <Entry><Name>context switch</Name><Value>context-switch</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Milliseconds</DisplayName>
      <Identifier>milliseconds</Identifier>
      <Menu>
        <Entry><Name>3000</Name><Value>3000</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
