import dev.solvi.maven.it.Project
import groovy.xml.XmlSlurper

def project = new Project(binding.variables)
def report = project.file('target/surefire-reports/TEST-com.acme.CasesTest.xml')
def red = { log, version ->
  log.says(":$version:test", 'Tests run: 3, Failures: 1, Errors: 0',
      'fee.cases.json:3  "at the limit"', 'fee: expected 0, got 5', 'passes with total 51')
  def tests = new XmlSlurper().parse(report).testcase
  assert tests.collectEntries { [it.@name.text(), it.failure.size()] } == [
      'fee.cases.json: small order': 0,
      'fee.cases.json: at the limit': 1,
      'sheet.cases.csv: large order': 0]
  assert report.delete()
  log
}

def again = red(project.firstBuild(), '3.6.1').again()
red(project.fails('mvn test -Dsurefire.version=3.2.5'), '3.2.5')

// Surefire selects the test that it runs again by its unique id.
red(project.fails('mvn test -Dsurefire.version=3.5.3 -Dsurefire.rerunFailingTestsCount=1'), '3.5.3')
    .says('Tests run: 1, Failures: 1', 'Run 2: CasesTest.fee.cases.json: at the limit')

// The plugin reads the same files, and does not take the marker for a test to explain.
project.passes('mvn solvi:explain').says('Explained 1 case (3 cases in 2 files').omits('no JUnit test is')

project.edit('src/main/java/com/acme/Shipping.java', 'total > 50', 'total >= 50')
project.passes(again + ' -Dsolvi.fuzz=20').says('Tests run: 2, Failures: 0, Errors: 0')

return true
