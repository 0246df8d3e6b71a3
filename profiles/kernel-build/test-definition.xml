<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Kernel build</Title>
    <Description>A timed make of a copy of Debian's linux-source, or of a tree of your own, with one job for each core.</Description>
    <ResultScale>s</ResultScale>
    <Proportion>LIB</Proportion>
    <Executable>kernel_build</Executable>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <TestType>Processor</TestType>
    <EstimatedTimePerRun>900</EstimatedTimePerRun>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Configuration</DisplayName>
      <Identifier>config</Identifier>
      <Menu>
        <Entry><Name>defconfig</Name><Value>defconfig</Value></Entry>
        <Entry><Name>tinyconfig</Name><Value>tinyconfig</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Source</DisplayName>
      <Identifier>source</Identifier>
      <Menu>
        <Entry><Name>debian</Name><Value>debian</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
