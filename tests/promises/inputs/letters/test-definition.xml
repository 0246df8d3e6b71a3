<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Letters</Title>
    <Description>Counts the letters of a prepared file.</Description>
    <ResultScale>letters</ResultScale>
    <Proportion>HIB</Proportion>
  </TestInformation>
  <TestProfile>
    <Version>1.0.0</Version>
  </TestProfile>
</PhoronixTestSuite>
