import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('5 cases in 3 files: 5 passed')
assert project.results().files[0].cases*.answers == [
    [cents: [300, 'ok'], tracked: ['yes', 'ok']],
    [cents: [200, 'ok'], tracked: ['no', 'ok']]]

return true
