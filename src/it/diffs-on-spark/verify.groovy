import dev.solvi.maven.it.Project
import groovy.io.FileType
import java.nio.file.Files

def project = new Project(binding.variables)
def outside = Files.createTempDirectory('solvi').toFile()

def sh = { Object... words ->
  def command = new ProcessBuilder(['bash'] + words*.toString()).directory(basedir).redirectErrorStream(true)
  command.environment().JAVA_HOME = System.getProperty('java.home')
  def process = command.start()
  def printed = process.inputStream.text
  assert process.waitFor() == 0, printed
  printed
}
def cluster = { Object... words -> sh('cluster.sh', 'cluster', *words).strip() }
def day = { int number, String deed ->
  def file = project.file("export/day=$number/part-0.jsonl")
  file.parentFile.mkdirs()
  file.text = sh('rows.sh', 'log', number * 1000, number * 1000 + 299, deed)
}
def reports = { ['diff.json', 'diff.jsonl'].collect { project.file("target/solvi/$it").text } }

try {
  cluster('install', 'build.log', localRepositoryPath)
  def master = cluster('master')
  cluster('worker', 'one')
  cluster('worker', 'two')

  def trap = new File(outside, 'trap')
  project.export('LOANS_LOW_FEE', '10.00')
  project.export('LOANS_TRAP', trap.path)

  // The acceptance covers later days only if the executors find the logic to be the approved one.
  day(1, '')
  project.passes('mvn solvi:accept -Dbaseline=export -Dsolvi.reason=stricter')
  day(2, 'wait')
  day(3, 'exit')
  day(10, 'throw')
  project.file('export/_SUCCESS').text = ''
  project.fails('mvn solvi:diff -Dbaseline=export -Dsolvi.by=country').says('125 accepted', 'the JVM died 1 time')
  def ofOneMachine = reports()

  trap.text = ''
  def killed = false
  def killer = Thread.startDaemon {
    def pid = new File(trap.path + '.pid')
    while (!pid.exists() || !pid.text.endsWith('\n')) {
      sleep 50
    }
    cluster('kill', pid.text.strip())
    killed = true
  }
  def url = "file://${project.file('export')}"
  def conf = 'spark.solvi.slices=3,spark.driver.host=127.0.0.1,spark.driver.bindAddress=127.0.0.1,' +
      'spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1'
  project.fails("mvn solvi:diff -Dbaseline=$url -Dsolvi.by=country -Dsolvi.spark=$master -Dsolvi.sparkConf=$conf")
      .says("Running on $master", 'the JVM died 1 time')
      .omits('Zaphod')
  killer.join(1000)
  assert killed
  assert reports()*.replace(url, 'export')*.replace('<a local copy>', 'export') == ofOneMachine

  def logs = [project.file('target/solvi/spark.log')]
  project.file('cluster').eachFileRecurse(FileType.FILES) { if (it.name ==~ /std(out|err)|.*\.log/) logs << it }
  assert logs.count { it.name == 'stderr' } == 2
  assert logs[0].text.contains('Lost executor')
  logs.each { assert !it.text.contains('Zaphod') }
  assert project.file('target/solvi-scratch').listFiles().every { it.name.endsWith('.lock') }
} finally {
  cluster('stop')
  outside.deleteDir()
}

return true
