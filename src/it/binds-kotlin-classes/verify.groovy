import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('10 cases in 10 files: 10 passed')

// Without the mapper, a default that cannot be null is an error and never a silent 0.
project.edit('src/test/resources/stamp.cases.json', '"mapper": "com.acme.PostageKt#mapper",', '')
project.fails('mvn solvi:verify').says('9 passed', 'stamps: missing')

return true
