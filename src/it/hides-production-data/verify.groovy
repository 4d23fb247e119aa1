import dev.solvi.maven.it.Project
import groovy.io.FileType

def project = new Project(binding.variables)

def leaks = {
  def names = []
  project.file('target').eachFileRecurse(FileType.FILES) {
    if (it.getText('ISO-8859-1').contains('MARKER')) {
      names << it.name
    }
  }
  names
}

project.firstBuild()
    .says('1 passed', '5 decisions read: 1 same, 2 changed, 0 accepted, 2 could not be re-run', 'the JVM died 1 time')
    .omits('MARKER')
assert project.file('target/solvi/diff.json').exists()
assert leaks() == []
assert project.file('own.jsonl').length() == 0

project.fails('mvn solvi:diff -Dsolvi.showValues=true').says('MARKER')
assert leaks().containsAll(['diff.log', 'diff.jsonl', 'diff.md', 'index.html'])

// The next ordinary run takes all of that away again.
project.fails('mvn solvi:diff -Dsolvi.limit=2').says('1 of 2 decisions changed').omits('MARKER')
assert leaks() == []

def baseline = project.file('prod.jsonl').bytes
project.fails('mvn verify -Dsolvi.store=prod.jsonl').says('a baseline is never written to')
assert project.file('prod.jsonl').bytes == baseline

return true
