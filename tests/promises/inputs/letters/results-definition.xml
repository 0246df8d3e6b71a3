<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>Letters: #_RESULT_#</OutputTemplate>
  </ResultsParser>
</PhoronixTestSuite>
