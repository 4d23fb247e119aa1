import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('nothing was checked', 'src/test, src/main', 'mvn solvi:init')

def starter = 'src/test/resources/com/acme/Shipping.fee.cases.json'
def init = 'mvn solvi:init -Dsolvi.method=com.acme.Shipping#fee'
project.passes(init).says("Wrote $starter", '<artifactId>solvi-maven-plugin</artifactId>', '<goal>verify</goal>')
assert ['"total"', '"member"'].every { project.file(starter).text.contains(it) }

// The file is red until somebody has said what is right.
project.fails('mvn solvi:test').says('"first case"', 'TODO')

project.edit(starter, 'first case', 'my own case')
def edited = project.file(starter).text
project.fails(init).says("$starter already exists")
assert project.file(starter).text == edited

// A POM that has the gate is not told to add it.
project.file(starter).delete()
project.edit('pom.xml', '<artifactId>solvi-maven-plugin</artifactId>',
    '<artifactId>solvi-maven-plugin</artifactId><executions><execution><goals><goal>verify</goal></goals></execution></executions>')
project.passes(init).says("Wrote $starter").omits('To gate')

project.passes('mvn solvi:help -Ddetail')
    .says('solvi:test', 'solvi:verify', 'solvi:init', 'solvi.filter', 'Seconds for one decision')

return true
