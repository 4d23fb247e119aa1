import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('2 cases in 2 files: 2 passed')

// Production has solvi-core on the module path.
def jars = []
['dev/solvi/solvi-core', 'com/fasterxml/jackson/core/jackson-databind', 'com/fasterxml/jackson/core/jackson-core',
 'com/fasterxml/jackson/core/jackson-annotations', 'com/fasterxml/jackson/datatype/jackson-datatype-jsr310',
 'com/fasterxml/jackson/datatype/jackson-datatype-jdk8'].each { artifact ->
  jars << (project.firstBuild().text() =~ /[^\s:]*${artifact}\/[^\s:]*\.jar/)[0]
}
def java = [System.getProperty('java.home') + '/bin/java',
            '-p', ([project.file('target/classes')] + jars).join(File.pathSeparator),
            '--add-modules', 'ALL-MODULE-PATH', '-m', 'com.acme.leave/com.acme.leave.Leave']
def output = new ProcessBuilder(java*.toString()).redirectErrorStream(true).start().text
assert output.readLines() == ['module com.acme.leave: manager', '[approver, days]']

return true
