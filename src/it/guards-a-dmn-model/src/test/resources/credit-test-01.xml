<?xml version="1.0" encoding="UTF-8"?>
<testCases xmlns="http://www.omg.org/spec/DMN/20160719/testcase"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <modelName>credit.dmn</modelName>
  <testCase id="001">
    <inputNode name="score"><value xsi:type="xsd:decimal">800</value></inputNode>
    <resultNode name="risk"><expected><value xsi:type="xsd:string">LOW</value></expected></resultNode>
  </testCase>
</testCases>
