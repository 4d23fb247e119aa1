import dev.solvi.maven.it.Project
import groovy.xml.XmlSlurper

def project = new Project(binding.variables)

def gate = project.firstBuild().says('2 cases in 1 file: 2 passed').omits('has no effect')
assert gate.count(':compile (default-compile)') == 1
assert project.results().ok

// The direct goal compiles the change first.
project.edit('src/main/java/com/acme/Shipping.java', '>= 50', '> 50')
project.fails('mvn solvi:test').says(
    'src/test/resources/shipping.cases.json:5  "at the limit"',
    'fee: expected 0, got 5',
    "again: mvn solvi:test -Dsolvi.filter='at the limit'",
    '2 cases in 1 file: 1 passed, 1 failed')
assert !project.results().ok
assert project.results().files[0].cases*.ok == [true, false]

def suite = new XmlSlurper().parse(project.file('target/surefire-reports/TEST-solvi.test.shipping.cases.xml'))
assert suite.@tests == '2' && suite.@failures == '1'
assert suite.testcase.find { it.failure.size() }.@name == 'at the limit'

project.fails('mvn verify').says('"at the limit"', '1 passed, 1 failed')

return true
