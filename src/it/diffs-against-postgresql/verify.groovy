import dev.solvi.maven.it.Project
import groovy.io.FileType

def project = new Project(binding.variables)

def server = System.getenv('SOLVI_TEST_POSTGRES')
def password = (server =~ /password=([^&]+)/)[0][1]
def schema = 'it_' + UUID.randomUUID().toString().replace('-', '')
def url = "$server&currentSchema=$schema".toString()

// The driver is in the user's repository, as the engine's tests use it.
def libraries = new Properties()
Project.getResourceAsStream('/dev/solvi/launcher/libraries.properties').withCloseable { libraries.load(it) }
def version = libraries.POSTGRESQL.split(':').last()
def jar = new File(userRepository, "org/postgresql/postgresql/$version/postgresql-${version}.jar")
def driver = new URLClassLoader([jar.toURI().toURL()] as URL[]).loadClass('org.postgresql.Driver').getConstructor().newInstance()
def sql = { String command -> driver.connect(server, new Properties()).withCloseable { it.createStatement().execute(command) } }

def hidesThePassword = { log ->
  log.omits(password)
  project.file('target').eachFileRecurse(FileType.FILES) { assert !it.getText('ISO-8859-1').contains(password) }
}

sql("CREATE SCHEMA $schema")
try {
  project.export('STORE_URL', url)
  hidesThePassword(project.passes('mvn solvi:record -Dsolvi.inputs=parcels.jsonl').says('Recorded 3 decisions'))
  assert project.file('target/jvm.txt').delete()

  project.export('STORE_URL', 'false')
  project.export('BASELINE_URL', url)
  project.edit('src/main/java/com/acme/Shipping.java', '> 500', '>= 500')
  // Two shards judge nothing, and their merge is the gate.
  def merge = 'mvn solvi:diff -Dsolvi.tallies=target/tallies'
  (1..2).each { hidesThePassword(project.passes("$merge -Dsolvi.shard=$it/2").says('Nothing has been judged')) }
  hidesThePassword(project.fails(merge).says('1 of 3 decisions changed (jdbc:postgresql:', '  up  '))
  assert project.file('target/jvm.txt').text.contains('ForkMain')

  // The command that is offered repeats the command line, but not a password on it.
  project.export('BASELINE_URL', '')
  hidesThePassword(project.fails("mvn solvi:diff '-Dbaseline=$url'").says('if intended: mvn solvi:accept'))

  def wrong = url.replace("password=$password", "password=not$password")
  hidesThePassword(project.fails("mvn solvi:diff '-Dbaseline=$wrong'").says('cannot read jdbc:postgresql:'))
} finally {
  sql("DROP SCHEMA $schema CASCADE")
}

return true
