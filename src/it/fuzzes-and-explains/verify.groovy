import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

// A finding alone turns the gate red, and each death costs just its own input.
project.firstBuild()
    .says('1 passed; 300 fuzzed inputs: 2 findings', 'called System.exit at Desk.java:9', 'with term 437 (is 36)')
    .says('did not finish within 2 s', 'with term 438 (is 36)', '-Dsolvi.fuzz=300 -Dsolvi.seed=3')
    .omits('the JVM died')
assert project.file('desk/target/surefire-reports/TEST-solvi.test.fuzzing.xml').text.contains('failures="2"')

project.passes('mvn solvi:test -Dsolvi.ranges=term=1..360').says('300 fuzzed inputs: no finding')

// The threshold lies in another module.
project.edit('desk/src/test/resources/cases.json', '700', '679')
project.fails('mvn solvi:test -Dsolvi.fuzz=0 -Dsolvi.ranges=term=1..437')
    .says('passes with score 680 (is 679); the paths part at Bands.java:7  return score >= 680;')
    .omits('the JVM died')

project.passes('mvn solvi:explain -Dsolvi.frozen=term').says('passes with score 680', 'Explained 1 case')
assert project.file('desk/target/solvi/explain.json').text.contains('"changes":[{"path":"score","from":679,"to":680}]')

return true
