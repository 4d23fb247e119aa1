import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('2 cases in 2 files: 2 passed')
assert project.results().files.collect { it.cases[0].answers.keySet().sort() } ==
    [['total.price', 'valid.until'], ['totalPrice', 'validUntil']]

project.passes('mvn verify').says('2 passed')

return true
