package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.input;
import static dev.solvi.dmn.DmnProject.model;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import dev.solvi.engine.internal.files.CaseFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TckCasesTest {
  @TempDir Path folder;

  private String run(String cases) throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.resource(
        "0001-loan/0001-loan.dmn",
        model(
            "loan",
            input("Loan", "Any"),
            decision("Third", "Loan.amount / 3", "Loan"),
            decision(
                "Terms",
                "{due: Loan.start + duration(\"P1M\"), gap: duration(\"PT26H\"), tags: Loan.tags}",
                "Loan"),
            decision("Broken", "1 / 0"),
            decision("Day", "date(\"2026-01-31\")"),
            decision("Word", "\"2026-01-31\""),
            decision("Yes", "true"),
            "<decision id='Twice' name='Twice'><variable name='Twice'/><knowledgeRequirement><requiredKnowledge href='#s'/></knowledgeRequirement>"
                + "<literalExpression><text>2 * Share({amount: 3})</text></literalExpression></decision>",
            "<decisionService id='s' name='Share'><variable name='Share'/><outputDecision href='#Third'/><inputData href='#Loan'/></decisionService>"));
    project.write(
        "0001-loan-test-01.xml",
        """
        <testCases xmlns="http://www.omg.org/spec/DMN/20160719/testcase"
            xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:xsd="http://www.w3.org/2001/XMLSchema">
          <modelName>0001-loan.dmn</modelName>
        %s</testCases>
        """
            .formatted(
                cases.replace(
                    "LOAN",
                    """
                    <inputNode name="Loan">\
                    <component name="amount"><value xsi:type="xsd:decimal">100</value></component>\
                    <component name="start"><value xsi:type="xsd:date">2026-01-31</value></component>\
                    <component name="tags"><list><item><value xsi:type="xsd:string">a</value></item>\
                    <item><value xsi:nil="true"/></item></list></component></inputNode>""")));
    project.write("other-test-01.xml", "<beans/>");
    assertThat(CaseFiles.find(List.of(folder)))
        .extracting(file -> file.getFileName().toString())
        .containsExactly("0001-loan-test-01.xml", "credit.cases.json");
    return project.test("0001-loan-test-01.xml");
  }

  @Test
  void typedValuesErrorsAndServicesRunAsTheyAre() throws IOException {
    assertThat(
            run(
                """
                <testCase id="001">LOAN
                  <resultNode name="Third"><expected><value xsi:type="xsd:decimal">33.333333333</value></expected></resultNode>
                  <resultNode name="Terms"><expected>
                    <component name="due"><value xsi:type="xsd:date">2026-02-28</value></component>
                    <component name="gap"><value xsi:type="xsd:duration">P1DT2H</value></component>
                    <component name="tags"><list><item><value>a</value></item><item><value xsi:nil="true"/></item></list></component>
                  </expected></resultNode>
                  <resultNode name="Broken" errorResult="true"><expected><value xsi:nil="true"/></expected></resultNode>
                </testCase>
                <testCase id="called"><resultNode name="Twice"><expected><value xsi:type="xsd:decimal">2</value></expected></resultNode></testCase>
                <testCase id="no input"><resultNode name="Third" errorResult="true"/></testCase>
                <testCase id="002" type="decisionService" invocableName="Share">LOAN
                  <resultNode name="Third"><expected><value xsi:type="xsd:decimal">33.333333333</value></expected></resultNode>
                </testCase>
                """))
        .startsWith("PASSED")
        .contains("4 passed");
  }

  @Test
  void aWrongResultAndABadlyWrittenCaseFailAtTheirLines() throws IOException {
    assertThat(
            run(
                """
                <testCase id="near">LOAN<resultNode name="Third"><expected><value xsi:type="xsd:decimal">33.3333</value></expected></resultNode></testCase>
                <testCase id="unmarked"><resultNode name="Broken"><expected><value xsi:nil="true"/></expected></resultNode></testCase>
                <testCase id="no error">LOAN<resultNode name="Third" errorResult="true"/></testCase>
                <testCase id="typo"><resultNode name="Third"><expected><value xsi:type="xsd:decimal">1,5</value></expected></resultNode></testCase>
                <testCase id="empty">LOAN</testCase>
                """))
        .contains(
            "0001-loan-test-01.xml:4",
            "Third: expected 33.3333",
            "Broken cannot be evaluated",
            "0001-loan-test-01.xml:7",
            "\"1,5\" is no decimal",
            "has no <resultNode>",
            "2 failed, 3 errors");
  }

  @Test
  void aResultMustHaveTheDeclaredType() throws IOException {
    assertThat(
            run(
                """
                <testCase id="Twice string"><resultNode name="Twice"><expected><value xsi:type="xsd:string">2</value></expected></resultNode></testCase>
                <testCase id="Yes string"><resultNode name="Yes"><expected><value xsi:type="xsd:string">true</value></expected></resultNode></testCase>
                <testCase id="Day string"><resultNode name="Day"><expected><value xsi:type="xsd:string">2026-01-31</value></expected></resultNode></testCase>
                <testCase id="Word date"><resultNode name="Word"><expected><value xsi:type="xsd:date">2026-01-31</value></expected></resultNode></testCase>
                <testCase id="Word string"><resultNode name="Word"><expected><value xsi:type="xsd:string">2026-01-31</value></expected></resultNode></testCase>
                """))
        .contains("Twice: expected \"2\", got 2, which is of another type", "1 passed, 4 failed");
  }
}
