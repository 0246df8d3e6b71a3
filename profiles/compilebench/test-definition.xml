<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Compile Bench</Title>
    <Description>The file traffic of unpacking, building and reading a kernel-like tree; no compiler runs. Reads are cold for every user. This is our own program, and its scores cannot be compared with the original's.</Description>
    <ResultScale>MB/s</ResultScale>
    <Proportion>HIB</Proportion>
    <Executable>compilebench</Executable>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <TestType>Disk</TestType>
    <EstimatedTimePerRun>4</EstimatedTimePerRun>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Phase</DisplayName>
      <Identifier>phase</Identifier>
      <Menu>
        <Entry><Name>initial create</Name><Value>create</Value></Entry>
        <Entry><Name>compile</Name><Value>compile</Value></Entry>
        <Entry><Name>read compiled tree</Name><Value>read</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Files</DisplayName>
      <Identifier>files</Identifier>
      <Menu>
        <Entry><Name>10000</Name><Value>10000</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Passes</DisplayName>
      <Identifier>passes</Identifier>
      <Menu>
        <Entry><Name>4</Name><Value>4</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
