import dev.solvi.maven.it.Project
import java.nio.file.Files

def project = new Project(binding.variables)
def model = 'src/main/resources/credit.dmn'

project.firstBuild().says('8 passed', '21 mutants: 21 killed').omits('No case matches')
project.passes('mvn solvi:record -Dsolvi.dmn=credit.dmn -Dsolvi.inputs=applications.csv -Dsolvi.store=main.db')
    .says('Recorded 200 decisions')
project.file('released').mkdir()
Files.copy(project.file(model).toPath(), project.file('released/credit.dmn').toPath())

project.edit(model, '&gt;= 680', '&gt;= 700')
['mvn', 'mvn -Pcamunda'].each { mvn ->
  project.fails("$mvn verify").says('just a good score', 'risk: expected LOW, got MEDIUM', '7 passed, 1 failed')
  project.fails("$mvn solvi:diff -Dbaseline=main.db -Dsolvi.against=released")
      .says('credit.dmn:17  risk rule 1 (good-score): score >= 680  is now  score >= 700', '680 <= score < 700')
      .omits('drift')
}

return true
