<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>GIMP</Title>
    <Description>GIMP in batch mode loads, changes and saves a generated image several times. Its start-up is not timed, and every output image is checked.</Description>
    <ResultScale>s</ResultScale>
    <Proportion>LIB</Proportion>
    <Executable>gimp</Executable>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <TestType>System</TestType>
    <EstimatedTimePerRun>6</EstimatedTimePerRun>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Operation</DisplayName>
      <Identifier>operation</Identifier>
      <Menu>
        <Entry><Name>unsharp mask</Name><Value>unsharp</Value></Entry>
        <Entry><Name>resize</Name><Value>resize</Value></Entry>
        <Entry><Name>rotate</Name><Value>rotate</Value></Entry>
        <Entry><Name>auto-levels</Name><Value>levels</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Image width</DisplayName>
      <Identifier>width</Identifier>
      <Menu>
        <Entry><Name>1800</Name><Value>1800</Value></Entry>
      </Menu>
    </Option>
    <Option>
      <DisplayName>Images</DisplayName>
      <Identifier>images</Identifier>
      <Menu>
        <Entry><Name>6</Name><Value>6</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
