import java.nio.file.Files

def example = new File(settingsTemplate).canonicalFile.toPath().parent.parent.parent.resolve('examples/loan-desk')
Files.copy(example.resolve('solvi-equivalent.json'), basedir.toPath().resolve('solvi-equivalent.json'))
Files.walk(example.resolve('src')).withCloseable { files ->
  files.filter { Files.isRegularFile(it) }.forEach {
    def copy = basedir.toPath().resolve(example.relativize(it))
    Files.createDirectories(copy.parent)
    Files.copy(it, copy)
  }
}

// The example kills all its mutants, as its own build shows. This copy lacks one boundary case.
def cases = new File(basedir, 'src/test/resources/com/acme/loans/Underwriting.cases.json')
def shorter = cases.text.replaceFirst(/(?s)\{\s+"name": "eighteen today".*?\n    },/, '')
assert shorter != cases.text
cases.text = shorter

return true
