import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

// With no selection: Surefire's failures on three JUnits, and the failing case. A variant that
// blocks for ever is interrupted.
project.passes('mvn solvi:explain -Dsolvi.timeout=6')
    .says('passes with grams 2001 (is 2000); the paths part at Postage.java:5', '+ PostageTest.java:11  assertThat(Postage.cents(2001), is(990));')
    .says('"half a cent"', 'Explained 1 case', '"PriceTest#rounds"', 'Price.round(new BigDecimal("2.346"))')
    .says('"GradeTest#follows[2]"', 'passes with points 91 (is 90)')
    .omits('"GradeTest#follows[1]"')
def json = project.file('five/target/solvi/explain.json').text
assert json.contains('"name":"half a cent"') && json.contains('"name":"PriceTest#rounds"')
assert project.file('five/target/surefire-reports/TEST-solvi.explain.tests.xml').text.contains('passes with amount 2.346')

// Two runs side by side, of which each tells of its own test.
def other = project.start('mvn solvi:explain -pl five -Dsolvi.filter=half*')
project.passes('mvn solvi:explain -pl five -Dsolvi.test=PriceTest.java:11').says('"PriceTest#rounds"').omits('half a cent')
assert other.waitFor() == 0

project.fails('mvn solvi:explain -pl four -Dsolvi.test=PostageTest#isDear').says('no JUnit test is PostageTest#isDear')

return true
