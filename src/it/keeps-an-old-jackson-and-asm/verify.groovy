import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('3 cases in 2 files: 3 passed', 'import jackson-bom')
assert project.results().files[0].cases[0].answers.jars[0].sort() == [
    'asm-5.0.4.jar',
    'jackson-annotations-2.13.4.jar',
    'jackson-core-2.13.4.jar',
    'jackson-databind-2.13.4.2.jar',
    'jackson-datatype-jdk8-2.13.4.jar',
    'jackson-datatype-jsr310-2.13.4.jar']

// What the first build fetched is enough to go offline.
project.passes('mvn -o verify').says('3 passed')

return true
