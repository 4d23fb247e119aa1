import dev.solvi.maven.it.Project

def project = new Project(binding.variables)

project.firstBuild().says('3 cases in 1 file: 1 passed, 1 failed, 1 error')

def html = project.file('target/reports/surefire.html').text
def text = html.replaceAll(/<[^>]*>/, ' ').replaceAll(/\s+/, ' ')
assert text.contains('Tests Errors Failures Skipped Success Rate Time 3 1 1 0')
assert text.contains('small order')
assert text.contains('a &lt;b&gt;wrong&lt;/b&gt; fee')
assert text.contains('fee: expected 5, got 0')
assert text.contains('src/test/resources/shipping.cases.json:5')

return true
