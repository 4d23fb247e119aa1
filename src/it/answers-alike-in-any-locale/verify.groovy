import dev.solvi.maven.it.Project
import groovy.xml.XmlSlurper

def project = new Project(binding.variables)

project.firstBuild().says('1 passed')
def usual = project.file('target/solvi/test.json').text

for (host in [[zone: 'Asia/Tokyo', language: 'tr', country: 'TR'], [zone: 'America/Los_Angeles', language: 'de', country: 'DE']]) {
  project.export('TZ', host.zone)
  // Unlike MAVEN_OPTS, this reaches the fork too, as a host's locale does.
  project.export('JAVA_TOOL_OPTIONS', "-Duser.language=$host.language -Duser.country=$host.country")
  project.passes('mvn -V solvi:test').says("Default locale: ${host.language}_$host.country", '1 passed')

  assert project.file('target/solvi/test.json').text == usual
  def suite = new XmlSlurper().parse(project.file('target/surefire-reports/TEST-solvi.test.receipts.cases.xml'))
  assert [suite.@time, suite.testcase[0].@time].every { it.text() ==~ /\d+\.\d+/ }
}

return true
