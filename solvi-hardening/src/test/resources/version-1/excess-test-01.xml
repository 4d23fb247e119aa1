<?xml version="1.0" encoding="UTF-8"?>
<testCases xmlns="http://www.omg.org/spec/DMN/20160719/testcase"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <modelName>excess.dmn</modelName>
  <testCase id="001" name="a small claim">
    <inputNode name="claim">
      <component name="amount"><value xsi:type="xsd:decimal">120.50</value></component>
      <component name="filed"><value xsi:type="xsd:date">2026-01-31</value></component>
      <component name="waited"><value xsi:type="xsd:duration">P1DT2H</value></component>
      <component name="tags"><list><item><value xsi:type="xsd:string">glass</value></item><item><value xsi:nil="true"/></item></list></component>
    </inputNode>
    <resultNode name="excess"><expected><value xsi:type="xsd:decimal">50</value></expected></resultNode>
    <resultNode name="payout" errorResult="true"/>
  </testCase>
</testCases>
