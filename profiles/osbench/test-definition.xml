<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>OSBench</Title>
    <Description>The mean time of basic operating system services, with every call's result checked. This is our own program, and its scores cannot be compared with the original's.</Description>
    <ResultScale>us</ResultScale>
    <Proportion>LIB</Proportion>
    <Executable>osbench</Executable>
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
        <Entry><Name>create files</Name><Value>files</Value></Entry>
        <Entry><Name>create threads</Name><Value>threads</Value></Entry>
        <Entry><Name>create processes</Name><Value>processes</Value></Entry>
        <Entry><Name>launch programs</Name><Value>programs</Value></Entry>
        <Entry><Name>allocate memory</Name><Value>memory</Value></Entry>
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
