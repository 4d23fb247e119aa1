import dev.solvi.maven.it.Project
import dev.solvi.maven.it.Processes

def project = new Project(binding.variables)

def pid = project.file('target/fork.pid')

// Maven's shutdown hooks run after the first signal, and not after the second.
for (signal in ['destroy', 'destroyForcibly']) {
  def maven = project.start('mvn solvi:test -Dsolvi.timeout=0')
  try {
    def fork = Processes.awaitPid(pid.toPath())
    assert pid.delete()

    maven."$signal"()

    assert Processes.endsSoon(maven.toHandle())
    assert Processes.endsSoon(fork)
    sleep 1500
    assert !pid.exists(): 'another fork went on with the second case'
  } finally {
    maven.destroyForcibly()
  }
}

return true
