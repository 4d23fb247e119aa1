import dev.solvi.maven.it.Project
import groovy.xml.XmlSlurper
import javax.xml.transform.stream.StreamSource
import javax.xml.validation.SchemaFactory

def project = new Project(binding.variables)

def schema = SchemaFactory.newDefaultInstance().newSchema(new File(sharedData, 'surefire-test-report.xsd'))
def validSuites = {
  project.file('target/surefire-reports').listFiles().sort().collect { report ->
    schema.newValidator().validate(new StreamSource(report))
    new XmlSlurper().parse(report)
  }
}

project.firstBuild().says('10 cases in 1 file: 10 passed', '9 cases in 1 file: 9 passed')
assert validSuites()*.@tests*.text() == ['10', '9']

project.edit('src/main/java/com/acme/ReleaseRollout.java', 'latencyIncreasePct > 15', 'latencyIncreasePct > 30')
def red = project.fails('mvn verify').says('"latency up 27%, within SLO"', '8 passed, 1 failed')
assert validSuites()*.@failures*.text() == ['0', '1']

// The command names the execution, which alone knows the files and their catalog.
project.fails(red.again()).says('"latency up 27%, within SLO"', '8 more left out by the filter')

return true
