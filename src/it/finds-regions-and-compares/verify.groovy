import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('5 regions in 1 decision, complete', 'method == CARD && 500.0 < amount <= 10000.0')
assert project.file('target/solvi/index.html').text.contains('method == CARD')
assert project.file('target/classes').renameTo(project.file('before'))

// The gate: red for a moved boundary. Where Z3 cannot load, the message says what to do, and the same code needs none.
def withoutZ3 = '-Dsolvi.argLine=-Djava.io.tmpdir=absent'
project.passes("mvn solvi:compare -Dsolvi.against=before $withoutZ3").says('same-code: 1 decision compared')
project.edit('src/main/java/com/acme/Payments.java', '> 10000', '>= 10000')
project.fails("mvn solvi:compare -Dsolvi.against=before $withoutZ3").says('the solver Z3 cannot be loaded')
project.fails('mvn solvi:compare -Dsolvi.against=before').says('where method == CARD && amount == 10000.0', 'different: 1 decision compared')
assert project.file('target/surefire-reports/TEST-solvi.compare.decisions.xml').text.contains('failures="1"')

project.passes('mvn solvi:mutate -Dsolvi.solve -Dsolvi.cases=capped.cases.json').says('a new case kills it', '1 proved equivalent, 0 unknown')
assert project.file('target/solvi/generated/com/acme/Payments.capped.mutants.cases.json').exists()

// What ends the forked JVM is a gap.
project.passes('mvn solvi:regions -Dsolvi.method=com.acme.Payments#hangs -Dsolvi.timeout=2').says('partial', 'did not finish within 2 s')

return true
