package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class DiffReportsTest extends DiffFixture {
  private static final String XML = "TEST-solvi.diff.baseline.xml";
  private static final String LINE = "{'state': {'age': 30, 'score': %d}, 'answers': {%s}}\n";

  @Test
  void theJsonHasCountsGroupsAndALineForEachChange() throws Exception {
    FinishedGoal report = oneOfEach();

    assertThat(report.file("diff.json").replace('"', '\''))
        .startsWith(
            """
            {'version':1,'ok':false,'baseline':'log.jsonl','newest':null,'read':4,'same':1,\
            'changed':1,'accepted':1,'errors':1,'filtered':0,'groups':[{'system':'loans',\
            'question':'limit','old':'(number)','new':'up','causes':[{'name':'','why':'unknown',\
            'text':'cause unknown'}],\
            'count':1,'examples':['line 3'],'change':'up','because':'cause unknown','where':[],\
            'shift':null,\
            'histogram':[{'upTo':1,'count':0},""")
        .contains("{'upTo':null,'count':0}]}],'acceptedGroups':[{");
    assertThat(report.file("diff.jsonl").replace('"', '\''))
        .isEqualTo(
            """
            {'version':1,'line':3,'system':'loans','changes':[{'question':'limit',\
            'old':'(number)','new':'up','causes':[{'name':'','why':'unknown'}]}]}
            """);
  }

  @Test
  void theXmlHasATestForEachGroup() throws Exception {
    FinishedGoal report = oneOfEach();

    assertThat(xpath(report, "concat(/*/@tests, /*/@failures, /*/@errors)")).isEqualTo("411");
    assertThat(xpath(report, "//testcase[failure]/@name"))
        .isEqualTo("limit: (number) -> up (unknown)");
  }

  @Test
  void toleratedChangesAreNoFailuresInTheXml() throws Exception {
    oneOfEach();

    FinishedGoal report = diff("log.jsonl", "maxChanged=25", "maxErrors=25").passes();

    assertThat(xpath(report, "count(//failure | //error)")).isEqualTo("0");
  }

  @Test
  void theXmlIsValidBySurefiresSchema() throws Exception {
    Path schema = Path.of(System.getProperty("shared.data", "absent"), "surefire-test-report.xsd");
    assumeTrue(Files.exists(schema), "Surefire's schema is not beside this checkout");
    var validator = SchemaFactory.newDefaultInstance().newSchema(schema.toFile()).newValidator();

    validator.validate(new StreamSource(new StringReader(oneOfEach().file(XML))));
    validator.validate(new StreamSource(new StringReader(unprintable().file(XML))));
  }

  @Test
  void unprintableCharactersShowAsEscapesAndAnEmojiSurvives() throws Exception {
    FinishedGoal report = unprintable();
    String shown = "x\\u0000\\u001b\\ufffe\\ud800]]><&😀";

    assertThat(report.log()).containsIgnoringCase(shown);
    assertThat(xpath(report, "//testcase[failure]/@name")).containsIgnoringCase(shown);
  }

  @Test
  void markupInAValueStaysTextInTheMarkdown() throws Exception {
    String markdown = withAnAnswer("<script>|*a*\\n[b](c) @team `d` &lt;").file("diff.md");

    assertThat(markdown)
        .startsWith("### solvi diff failed: 1 of 1 decision changed (log.jsonl)\n")
        .contains("&lt;script&gt;\\|\\*a\\*", "\\[b\\](c) @&#8203;team \\`d\\` &amp;lt;");
    String groups = markdown.substring(0, markdown.indexOf("\n#### "));
    assertThat(groups.lines().filter(line -> line.startsWith("|"))).hasSize(3);
  }

  @Test
  void longTextsAreCutAndNotInsideACharacter() throws Exception {
    build(ShopClass.LOANS);
    String smiles = "😀".repeat(200);
    write("log.jsonl", LINE.formatted(700, "'a" + smiles + "': 1, 'ab" + smiles + "': 1"));

    assertThat(diff("log.jsonl", "showValues=true").file("diff.md"))
        .contains("😀...")
        .doesNotContain("\\ud83d");
    assertThat(withAnAnswer("x".repeat(5000)).log()).hasSizeLessThan(1500);
  }

  @Test
  void manyGroupsAreCappedAndTheRestIsCounted() throws Exception {
    build(ShopClass.LOANS);
    write("log.jsonl", lines(1200, n -> LINE.formatted(700, "'outcome': 'v" + n + "'")));

    FinishedGoal report = diff("log.jsonl", "showValues=outcome").counts("1200 changed");

    report.says("and 986 more groups");
    assertThat(report.outcome().lines()).hasSizeLessThan(40);
    assertThat(report.file("diff.md")).contains("And 976 more rows");
    assertThat(report.json("diff.json").at("/groups/0/count").intValue()).isEqualTo(200);
    assertThat(report.file("diff.jsonl").lines()).hasSize(1200);
  }

  @Test
  void theMarkdownFitsInAPullRequestsComment() throws Exception {
    build(ShopClass.LOANS);
    String noise = "@".repeat(400);
    write("log.jsonl", lines(50, n -> LINE.formatted(700, "'" + n + noise + "': '" + noise + "'")));

    assertThat(diff("log.jsonl", "showValues=true").file("diff.md")).hasSizeLessThan(65_536);
  }

  /** A decision that is the same, one accepted, one changed and one that cannot be read. */
  private FinishedGoal oneOfEach() throws IOException {
    build(ShopClass.LOANS);
    write(
        "log.jsonl",
        LINE.formatted(700, "'outcome': 'APPROVE'")
            + LINE.formatted(1, "'outcome': 'APPROVE'")
            + LINE.formatted(1, "'limit': 4.75")
            + "{'oops");
    diff("log.jsonl", "reason=intended", "only=outcome", "maxErrors=25").passes();
    return diff("log.jsonl").fails().counts("1 same, 1 changed, 1 accepted, 1 errors");
  }

  private FinishedGoal unprintable() throws IOException {
    return withAnAnswer("x\\u0000\\u001b\\ufffe\\ud800]]><&😀");
  }

  private FinishedGoal withAnAnswer(String text) throws IOException {
    build(ShopClass.LOANS);
    write("log.jsonl", LINE.formatted(700, "'outcome': '" + text + "'"));
    return diff("log.jsonl", "showValues=outcome").fails();
  }

  private static String xpath(FinishedGoal report, String path) throws XPathExpressionException {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(path, new InputSource(new StringReader(report.file(XML))));
  }
}
