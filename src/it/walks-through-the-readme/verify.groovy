import dev.solvi.maven.it.Project
import java.nio.file.Files

def project = new Project(binding.variables)

def checkout = new File(settingsTemplate).canonicalFile.toPath().parent.parent.parent
def example = checkout.resolve('examples/loan-desk')
for (folder in ['src', 'data']) {
  Files.walk(example.resolve(folder)).withCloseable { files ->
    files.forEach { Files.copy(it, basedir.toPath().resolve(example.relativize(it))) }
  }
}

// The section is pairs of blocks: commands, and what the last of them prints as it fails.
def section = Files.readString(checkout.resolve('README.md')).split('\n## ').find { it.startsWith('Which decisions change?') }
def blocks = (section =~ /(?s)```\w*\n(.*?)```/).collect { it[1] }
assert blocks.size() == 4
def logs = blocks.collate(2).collect { script, printed ->
  def commands = script.readLines()
  for (command in commands.init()) {
    if (command.startsWith('mvn ')) {
      project.passes(command)
    } else {
      assert ['sh', '-c', command].execute(null, basedir).waitFor() == 0
    }
  }
  project.fails(commands.last()).says(printed)
}

// The offered command accepts the changes. With the cases brought up to date too, verify passes.
def accept = (logs[0].text() =~ /if intended: (.*)/)[0][1]
project.passes(accept.replace('...', 'Risk committee')).says('Wrote 1 kind of change to solvi-accepted.json')
project.passes('mvn solvi:accept -Dsolvi.accept=cases').says('Rewrote 1 case in src/test/resources/com/acme/loans/Pricing')
project.passes('mvn verify -Dbaseline=main.db').says('188 same, 0 changed, 12 accepted', 'Risk committee')

return true
