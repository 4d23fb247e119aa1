import com.fasterxml.jackson.databind.ObjectMapper
import dev.solvi.maven.it.Project

def project = new Project(binding.variables)
def mutants = { status -> new ObjectMapper().readValue(project.file('target/solvi/mutate.json'), Map).mutants.findAll { it.status == status } }

project.firstBuild().says('return age >= 18;', 'survived: age >= 18 -> age > 18', 'below solvi.minScore 100')
assert mutants('survived')*.change == ['age >= 18 -> age > 18']
assert mutants('uncovered').isEmpty()
assert project.file('target/surefire-reports/TEST-solvi.mutate.mutants.xml').text.contains('failures="2"')

// A note turns the gate green. No JVM could start with this agent, had it not been left out.
project.edit('solvi-equivalent.json', '"equivalent": [', '"equivalent": [{"id": "' + mutants('survived')[0].id + '", "why": "Nobody applies at 18"},')
project.passes('mvn solvi:mutate -DargLine=-javaagent:none/org.jacoco.agent-runtime.jar=destfile=jacoco.exec')
    .says('score 100%').omits('stale')

// A mutant that hangs costs one JVM, and the others are still judged.
project.passes('mvn solvi:mutate -Dsolvi.cases=waiting.cases.json -Dsolvi.timeout=2 -Dsolvi.minScore=50').omits('the JVM died')
assert mutants('timeout')*.change == ['ready -> !ready', 'ready -> false']
assert mutants('killed')*.change.contains('7 -> 8')

return true
