import dev.solvi.maven.it.Project
import java.nio.file.Files

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING

def project = new Project(binding.variables)

def checkout = new File(settingsTemplate).canonicalFile.toPath().parent.parent.parent
def example = checkout.resolve('examples/loan-desk')
def copyIn = { path ->
  Files.walk(example.resolve(path)).withCloseable { files ->
    files.filter { Files.isRegularFile(it) }.forEach {
      def copy = basedir.toPath().resolve(example.relativize(it))
      Files.createDirectories(copy.parent)
      Files.copy(it, copy, REPLACE_EXISTING)
    }
  }
}

// A block that is added to these sections fails here until it is run too.
def sectionsOf = { page -> Files.readString(checkout.resolve(page)).split('\n## ') }
def blocksOf = { page, heading, count ->
  def blocks = (sectionsOf(page).find { it.startsWith(heading) } =~ /(?s)```\w*\n(.*?)```/).collect { it[1] }
  assert blocks.size() == count
  blocks
}
assert sectionsOf('README.md').tail().count { it.contains('```') } == 2

// re-runs-the-loan-service runs the rest of this section.
def plugin = blocksOf('README.md', 'A first red build', 4)[0].find(/(?s)<plugin>.*<.plugin>/)

// A first case, in a project that has only the plain class. Dots stand for what the README leaves out.
def pricing = 'src/main/java/com/acme/loans/Pricing.java'
def cases = 'src/test/resources/com/acme/loans/Pricing.offer.cases.json'
def (executions, init, filledIn, failure) = blocksOf('README.md', 'A first case', 4)
copyIn(pricing)
project.edit('pom.xml', "<!-- the README's plugin -->", plugin.replace('</plugin>', executions + '</plugin>'))
project.passes(init.trim()).says(cases)
project.file(cases).text = filledIn
project.passes('mvn verify').says('1 passed')

// Production records a decision.
def (dependencies, recording) = blocksOf('docs/recording.md', 'Wrapping a call', 2)
def (imports, statements) = recording.readLines().split { it.startsWith('import ') }
project.edit('pom.xml', "<!-- the manual's dependencies -->", dependencies)
def production = project.file('src/main/java/com/acme/loans/Production.java')
production.text = """package com.acme.loans;
  import com.acme.loans.Pricing.*;
  ${imports.join('\n')}
  class Production {
    public static void main(String[] arguments) {
      var pricing = new Pricing();
      var clock = java.time.Clock.systemUTC();
      var loan = new Loan(new java.math.BigDecimal("9000.00"), 24, Purpose.CAR, 680, java.util.Optional.empty());
      ${statements.join('\n')}
    }
  }"""
def classPath = (project.passes('mvn -X compile').text() =~ /-classpath (.*?) -sourcepath/)[0][1]
def java = [System.getProperty('java.home') + '/bin/java', '-cp', classPath, 'com.acme.loans.Production'].execute(null, basedir)
assert java.waitFor() == 0 : java.err.text

project.edit(pricing, '>= 680', '> 680')
project.fails('mvn solvi:test').says(failure.readLines().collect { it - ~/ *\.\.\.$/ } as String[])
project.fails('mvn solvi:diff -Dbaseline=prod.db').says('1 of 1 decision', 'ratePercent')

// The rest is in the example. A copy of it builds anywhere, since it inherits nothing.
assert production.delete() && project.file('target').deleteDir()
['pom.xml', 'src', 'data'].each(copyIn)
assert !project.file('pom.xml').text.contains('<parent>')
assert project.file('pom.xml').text.contains('<solvi.version>' + (plugin =~ /<version>(.*?)</)[0][1] + '<')

def walkThrough = 'examples/loan-desk/README.md'
def (regions, table) = blocksOf(walkThrough, 'What is still untested?', 2)
project.passes(regions.trim()).says(table.readLines() as String[])

// Pairs of blocks: commands, and what the last of them prints as it fails.
def logs = blocksOf(walkThrough, 'Which decisions change?', 4).collate(2).collect { script, printed ->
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
project.edit('pom.xml', '<minScore>100</minScore>', '')
project.passes('mvn verify -Dbaseline=main.db').says('188 same, 0 changed, 12 accepted', 'Risk committee')

return true
