<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Sort</Title>
    <Description>sort(1) orders a shuffled file.</Description>
    <ResultScale>lines/s</ResultScale>
    <Proportion>HIB</Proportion>
    <Executable>libsort.so</Executable>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
    <EstimatedTimePerRun>1</EstimatedTimePerRun>
  </TestProfile>
  <TestSettings>
    <Option>
      <DisplayName>Lines</DisplayName>
      <Identifier>lines</Identifier>
      <Menu>
        <Entry><Name>100000</Name><Value>100000</Value></Entry>
        <Entry><Name>1000000</Name><Value>1000000</Value></Entry>
      </Menu>
    </Option>
  </TestSettings>
</PhoronixTestSuite>
