import dev.solvi.maven.it.Project
import groovy.json.JsonSlurper

def project = new Project(binding.variables)

// The row has 22 of ink and the column 20, so the logits are 0.3 * 10 and 0.25 * 8.
project.firstBuild()
    .says('label: expected vertical, got horizontal', 'passes with pixels[5] 3 (is 7; not yet with 4)')
    .says('the input itself gets label horizontal (p 0.7311), loss 1.313')
    .says('label vertical (p 0.5498), loss 0.5981', 'by Adam', 'cosine distance of the hidden layer')
    .omits('no answer', 'the JVM died')
assert project.file('target/surefire-reports').listFiles().any { it.text.contains('loss 0.5981') }

def found = new JsonSlurper().parse(project.file('target/solvi/explain.json')).explanations[0]
assert found.turning.changes == [[path: 'pixels[5]', from: 7, to: 3, edge: 4]]
assert Math.abs(found.turning.distance - (1 - 124 / Math.sqrt(164 * 100))) < 1e-6
assert (found.passing + found.failing).changes.path.flatten().disjoint(['pixels[3]', 'pixels[4]'])

// The goal explains a case that passes too, and does not gate.
project.passes('mvn solvi:explain -Dsolvi.filter=dash').says('"dash" passes', 'fails with pixels[', 'Explained 1 case')

// The variant does pass.
project.edit('src/test/resources/cases.json', '6, 9, 7', '6, 9, 3')
project.passes('mvn solvi:test').says('2 passed')

return true
