import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

def shop = 'shop/src/test/resources/prices.cases.json'
def returns = 'returns/src/test/resources/returns.cases.json'
def both = ["$shop: 2 passed", "$returns: 1 passed"] as String[]

project.firstBuild().says(both).says('Nothing to check in rates: no cases.json')
assert ['shop', 'returns'].collect { project.results(it).passed } == [2, 1]

project.passes('mvn -o -T 2 verify').says(both).omits('thread-safe', '@threadSafe')

// A selection without cases only warns.
project.passes('mvn solvi:test -pl rates').says('[WARNING] nothing was checked')

// It does not excuse a goal that was to write, or a name that matches nothing.
project.fails('mvn solvi:pin -pl rates').says('nothing was pinned')
project.fails('mvn solvi:compare -pl shop -am -Dsolvi.method=com.acme.Absent#gross').says('nothing was checked: com.acme.Absent was not found')

// A path on the command line starts at the root, and its files run in their own module only.
project.passes("mvn solvi:test -Dsolvi.cases=$returns").says("$returns: 1 passed", 'Nothing to check in shop')

project.passes('mvn solvi:test -Dsolvi.filter=free*').says("$shop: 1 passed", 'Nothing to check in returns')
project.fails('mvn solvi:test -Dsolvi.filter=nowhere').says("nothing was checked: the filter 'nowhere'")

// A change in one module fails a case in another, and the offered command repeats just that case.
project.edit('rates/src/main/java/com/acme/Rates.java', '20', '21')
def again = project.fails('mvn verify').says("$shop:4", 'gross: expected 120, got 121').again()
assert again.contains('-pl :shop -am')
project.fails(again).says('got 121', '1 more left out by the filter').omits('Building returns')
project.edit('rates/src/main/java/com/acme/Rates.java', '21', '20')
project.passes(again).says("$shop: 1 passed")

// So does the one offered by a build that was started with -f.
project.edit('returns/src/main/java/com/acme/Returns.java', '<= 30', '< 30')
again = project.fails('mvn -f returns solvi:test').again()
project.fails(again).says('"last day"').omits('Building shop')

assert [shop, returns].every { project.file(it).delete() }
for (command in ['mvn solvi:test', 'mvn -T 2 verify']) {
  project.fails(command).says('nothing was checked: no module has a case file')
}

return true
