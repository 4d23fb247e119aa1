import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

def assertCovered = {
  def row = project.file('target/site/jacoco/jacoco.csv').readLines()*.split(',')
      .with { rows -> [rows[0], rows[1]].transpose().collectEntries() }
  assert row.CLASS == 'Shipping' && row.BRANCH_COVERED == '3'
  assert project.file('target/jacoco.exec').delete()
  assert project.file('target/site').deleteDir()
}

project.firstBuild().says('2 passed')
assertCovered()

project.passes('mvn verify jacoco:report').says('2 passed')
assertCovered()

// Were the unknown placeholder left in, java would take it for a file of arguments.
project.passes("mvn solvi:test jacoco:report '-Dsolvi.argLine=@{argLine} @{unknown} -Xmx64m'").says('2 passed')
assertCovered()

return true
