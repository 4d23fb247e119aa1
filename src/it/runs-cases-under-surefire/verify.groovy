import dev.solvi.maven.it.Project
import groovy.io.FileType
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
      'sheet.cases.xlsx: large order': 0]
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

// A pattern that selects no case would leave Surefire with no test, and green.
project.fails("mvn test -Dsurefire.version=3.5.3 '-Dtest=CasesTest#*limt'").says("-Dtest='CasesTest#*limt' matches no case")

// So would a marker that Surefire does not pick up. The tests fail, so the plugin does not hide the password.
def url = 'jdbc:postgresql://127.0.0.1:1/none?password=MadeUp42'
def holdsNoPassword = { project.file('target').eachFileRecurse(FileType.FILES) { assert !it.getText('ISO-8859-1').contains('MadeUp42') } }
def marker = project.file('src/test/java/com/acme/Setup.java')
marker.text = 'package com.acme; @dev.solvi.junit.SolviCases("src/setup") class Setup {}'
project.fails("mvn verify '-Dbaseline=$url'").says('Surefire does not run com.acme.Setup').omits('MadeUp42')
holdsNoPassword()

// One case has one verdict on both routes, whatever the machine's zone.
marker.text = marker.text.replace('class Setup', 'class SetupTest')
project.export('FROM_HOST', 'set')
project.export('TZ', 'Asia/Tokyo')
project.passes('mvn clean verify -Dfrom.user=typed -Dsolvi.cases=src/setup').says('Tests run: 4, Failures: 0, Errors: 0', '1 passed')

// Maven 3.8's own Surefire never starts solvi-junit, and lists the whole command line in its reports.
project.edit('pom.xml', '@{argLine} ', '')
project.fails("mvn verify -Dsurefire.version=2.12.4 '-Dsolvi.store=$url' -Dsolvi.filter=none")
    .says('maven-surefire-plugin 2.12.4 does not run com.acme.CasesTest')
holdsNoPassword()

return true
