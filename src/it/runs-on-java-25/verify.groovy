import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('2 cases in 2 files: 2 passed')
assert project.file('target/classes/com/acme/Platform.class').bytes[7] == 69

project.passes('mvn -t toolchains.xml verify').says('2 passed')

// solvi:verify on its own runs no toolchains plugin.
project.passes("mvn solvi:verify '-Dsolvi.jvm=${System.getenv('JAVA25_HOME')}'").says('2 passed')

// solvi.jvm wins over the toolchain, and a JVM too old for the classes is no false green.
if (Runtime.version().feature() < 25) {
  project.fails("mvn -t toolchains.xml solvi:test '-Dsolvi.jvm=${System.getProperty('java.home')}'")
      .says('2 files could not be run', 'solvi.jvm')
}

return true
