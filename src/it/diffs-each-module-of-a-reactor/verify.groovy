import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('Saved 3 decisions in', 'Saved 2 decisions in')
for (module in ['taxes', 'till']) {
  assert project.file("$module/target/$module-1.0.jar").renameTo(project.file("${module}.jar"))
}

for (command in ['init', 'add pom.xml */pom.xml */src/*', '-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -m 1.0']) {
  def git = ['git', '--git-dir=.git', *command.split(' ')].execute(null as List, project.file('.'))
  assert git.waitFor() == 0 : git.err.text
}

project.edit('pom.xml', '<revision>1.0<', '<revision>1.1<')
project.edit('taxes/src/main/java/com/acme/Taxes.java', '20', '21')
project.edit('refunds/src/main/java/com/acme/Refunds.java', '<= 30', '< 30')

// Each decision is compared in its module, and a version covers the modules that one uses.
def causes = ['Taxes.java:5  net * 20', 'Refunds.java:11  days <= 30  is now  days < 30'] as String[]
project.fails('mvn -T 2 -fae solvi:diff -Dbaseline=main.jsonl -Dsolvi.against=1.0')
    .says('5 decisions read: 2 same, 1 changed, 0 accepted, 0 could not be re-run, 2 filtered out')
    .says('5 decisions read: 1 same, 1 changed, 0 accepted, 0 could not be re-run, 3 filtered out')
    .says(causes)
    .omits('drift', 'no module claims')

// A commit is built once, with the siblings as they were.
def fromGit = project.fails('mvn -T 2 -fae solvi:diff -Dbaseline=main.jsonl -Dsolvi.against=git:HEAD').says(causes).omits('drift')
assert fromGit.text().count('Building HEAD') == 1

// Each module gets its own review, and verdicts find their module.
project.fails('mvn solvi:review -Dbaseline=main.jsonl').says('needs -Dsolvi.showValues=true')
project.passes('mvn solvi:review -Dbaseline=main.jsonl -Dsolvi.showValues=true').says('till/target/solvi-review/review-', 'refunds/target/solvi-review/review-')
def key = project.file('refunds/target/solvi-review').listFiles().find { it.name.endsWith('.key.json') }.text
def (id, old) = ['review', 'old'].collect { (key =~ /"$it": "(\w+)"/)[0][1] }
project.file('saved.json').text = """{"version": 1, "review": "$id", "verdicts": [{"item": 1, "choice": "$old"}]}"""
def read = project.passes('mvn solvi:review -Dsolvi.verdicts=saved.json')
    .says('1 for the old answer, 0 for the new', 'Report: refunds/target/solvi/index.html')
def page = project.file('refunds/target/solvi/index.html').text
assert ['test', 'diff', 'review'].every { page.contains(/"$it":{/) }
project.fails((read.text() =~ /run them: (.*)/)[0][1]).says('the answer is not the one that the review chose').omits('refund: expected')

// Jars give the same causes, and naming one module's subject does not put the other's out.
def settings = '-Dbaseline=main.jsonl -Dsolvi.against=till.jar,taxes.jar'
project.passes("mvn solvi:accept $settings -Dsolvi.method=com.acme.Till#gross -Dsolvi.reason=intended")
assert project.file('till/solvi-accepted.json').text.contains('["Taxes.vat: code"]')
assert project.file('refunds/solvi-accepted.json').text.contains('["inTime: code"]')

// Without its case file, nothing says that the till's decisions are for its method.
assert project.file('till/src/test/resources/till.cases.json').delete()
project.fails("mvn solvi:diff $settings").says('decisions that no module claims: 3 of com.acme.Till#gross')
project.passes("mvn solvi:diff $settings -pl refunds").says('1 accepted', '[WARNING] In the part of the build that was selected')

return true
