import dev.solvi.maven.it.Project
import groovy.json.JsonSlurper
import java.math.RoundingMode
import java.nio.file.Files
import java.time.LocalDate
import java.util.concurrent.TimeUnit

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING

def project = new Project(binding.variables)
def example = new File(settingsTemplate).canonicalFile.toPath().parent.parent.parent.resolve('examples/loan-service')
['pom.xml', 'src', 'demo'].each { top ->
  Files.walk(example.resolve(top)).withCloseable { files ->
    files.filter { Files.isRegularFile(it) }.forEach {
      def copy = basedir.toPath().resolve(example.relativize(it))
      Files.createDirectories(copy.parent)
      Files.copy(it, copy, REPLACE_EXISTING)
    }
  }
}
project.file('src/main/java').eachFileRecurse { assert it.directory || !it.text.contains('solvi') }

// A block that is added to the README fails here until it is run too.
def blocks = (Files.readString(example.resolve('README.md')) =~ /(?s)```\w*\n(.*?)```/).collect { it[1].readLines() }
assert blocks.size() == 9

def loopback = InetAddress.loopbackAddress
def sockets = ['DATABASE_PORT', 'BUREAU_PORT', 'SERVER_PORT'].collectEntries { [it, new ServerSocket(0, 1, loopback)] }
def ports = sockets.collectEntries { name, socket -> socket.close(); [name, socket.localPort as String] }
def shell = { String command ->
  def builder = new ProcessBuilder('sh', '-c', 'exec ' + command).directory(basedir).redirectErrorStream(true)
  builder.environment().putAll(ports)
  builder.environment().putAll(
      PATH: System.getProperty('java.home') + '/bin:' + System.getenv('PATH'),
      JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
      FAKETIME_DONT_FAKE_MONOTONIC: '1', FAKETIME_FORCE_MONOTONIC_FIX: '0')
  builder.redirectOutput(ProcessBuilder.Redirect.appendTo(project.file('production.log'))).start()
}

// Production ran a month ago.
def daysAgo = ['sh', '-c', 'command -v faketime'].execute().waitFor() == 0 ? 31 : 0
if (!daysAgo) {
  new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(
      "[WARNING] ${basedir.name} records and re-runs on one day: install faketime for a month between them")
}
def today = LocalDate.now()
def (build, backends, service, traffic, stop) = blocks[0]
project.passes(build)
def servers = [shell(backends - ' &'), shell((daysAgo ? "faketime -m -f -${daysAgo}d " : '') + (service - ' &'))]
try {
  assert shell(traffic).waitFor() == 0 : project.file('production.log').text
} finally {
  assert stop.startsWith('kill ')
  servers.each { server ->
    (server.descendants().toList() ?: [server.toHandle()])*.destroy()
    if (!server.waitFor(1, TimeUnit.MINUTES)) {
      (server.descendants().toList() + server.toHandle())*.destroyForcibly()
    }
  }
}
assert servers.every { !it.alive }

// The direct calculation, from the formulas in the demo's files.
def outcomeOf = { int id, LocalDate day, int minimumScore, BigDecimal share ->
  def months = 12 * (1 + id % 5)
  def debt = new BigDecimal(2000 + id * 131 % 220 * 100).divide(months as BigDecimal, 2, RoundingMode.UP)
  if (id % 3 > 0 && today.plusDays(id * 11 % 300 - 100).isAfter(day)) {
    debt += 200 + id * 7 % 400
  }
  today.minusDays(6400 + id * 37 % 4000).plusYears(18).isAfter(day) ? 'UNDER_AGE'
      : 560 + (70000 + id) * 29 % 260 < minimumScore ? 'LOW_SCORE'
      : debt > (1500 + id * 53 % 3000) * share ? 'UNAFFORDABLE' : 'APPROVED'
}
def day = today.minusDays(daysAgo)
def then = { outcomeOf(it, day, 620, 0.40) }
def customers = 1..1000
def served = project.file('production.log').text
assert served.contains(customers.countBy(then).sort().collect { "$it.key=$it.value" }.join(', '))
assert served =~ /"solvi":.*"dropped":0.*"status":"UP"/
assert !daysAgo || customers.any { outcomeOf(it, today, 620, 0.40) != then(it) }

project.passes(blocks[1][0]).says(blocks[2] as String[])

// The applications were sent one by one, so a record's number is its customer's.
[
    customers.findAll { outcomeOf(it, day, 640, 0.40) != then(it) },
    customers.findAll { outcomeOf(it, day, 620, 0.35) != then(it) },
    customers.findAll { then(it) == 'APPROVED' && 12 * (1 + it % 5) > 36 },
].eachWithIndex { expected, step ->
  def (edit, diff, undo) = blocks[3 + 2 * step]
  assert shell(edit).waitFor() == 0
  def (change, cause) = blocks[4 + 2 * step]
  def log = project.fails(diff).says(change, cause)
  assert shell(undo).waitFor() == 0

  def json = new JsonSlurper()
  def result = json.parse(project.file('target/solvi/diff.json'))
  assert result.errors == 0
  assert result.groups*.causes*.text.flatten().unique() == [cause]
  if (step == 0) {
    // The main README tells this step. Dots stand for what differs from day to day.
    def story = Files.readString(example.resolve('../../README.md')).split('\n## ').find { it.startsWith('A first red build') }
    def (pom, properties, command, printed) = (story =~ /(?s)```\w*\n(.*?)```/).collect { it[1] }
    def artifacts = pom.findAll(/<artifactId>.*?<.artifactId>/)
    assert artifacts.size() == 2 && artifacts.every { project.file('pom.xml').text.contains(it) }
    assert project.file('src/main/resources/application.yml').text.contains(properties)
    assert command.trim() == diff
    log.says(printed.readLines().collectMany { it.split(/ *\.\.\. */) as List } as String[])
  }
  assert expected && project.file('target/solvi/diff.jsonl').readLines().collect { json.parseText(it).record }.sort() == expected
}

return true
