import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('1 passed')

// A local repository that has solvi and nothing else, as if solvi had just been installed.
def repository = project.file('repository')
def solvi = new File(localRepositoryPath, 'dev/solvi').toPath()
java.nio.file.Files.walk(solvi).withCloseable { files ->
  files.filter { it.toFile().file }.each { file ->
    def copy = repository.toPath().resolve('dev/solvi').resolve(solvi.relativize(file))
    java.nio.file.Files.createDirectories(copy.parent)
    java.nio.file.Files.copy(file, copy)
  }
}
// The readers are among solvi's own modules, and would be downloaded like any library.
def readers = ['solvi-xlsx', 'solvi-parquet'].collect { new File(repository, "dev/solvi/$it") }
readers.each { assert it.renameTo(project.file(it.name)) }
def mvn = "mvn '-Dmaven.repo.local=$repository'"
def heavy = {
  def found = []
  repository.eachFileRecurse { if (it.name =~ /(z3|kie-|javaparser|sqlite|postgresql|fastexcel|parquet|solvi-xlsx).*\.jar$/) found << it.name }
  found.join(' ')
}

project.passes("$mvn solvi:test").says('1 passed')
assert new File(repository, 'com/fasterxml/jackson/core/jackson-databind').exists()
assert heavy() == ''

def record = "$mvn -o solvi:record -Dsolvi.inputs=orders.csv -Dsolvi.store=main.db"
project.fails(record).says('cannot get it offline', 'mvn solvi:prefetch')

project.fails("$mvn -o solvi:diff -Dbaseline=orders.parquet").says('solvi-parquet', 'cannot get it offline')
readers.each { assert project.file(it.name).renameTo(it) }

project.passes("$mvn solvi:prefetch").says('solvi-xlsx', 'solvi-parquet')
project.passes("$mvn -o solvi:diff -Dbaseline=orders.parquet").says('2 same')
assert ['sqlite-jdbc', 'postgresql'].every { heavy().contains(it) }
assert !heavy().contains('kie-')
project.passes(record).says('Recorded 2 decisions')
project.passes("$mvn -o solvi:store -Dsolvi.store=main.db -Dsolvi.export=copy.jsonl").says('Exported 2 decisions')

return true
