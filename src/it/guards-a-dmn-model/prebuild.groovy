import java.nio.file.Files
import java.nio.file.StandardCopyOption

def example = new File(settingsTemplate).canonicalFile.toPath().parent.parent.parent.resolve('examples/credit-dmn')
['applications.csv', 'src/main/resources/credit.dmn', 'src/test/resources/credit.cases.xlsx'].each {
  def copy = basedir.toPath().resolve(it)
  Files.createDirectories(copy.parent)
  Files.copy(example.resolve(it), copy, StandardCopyOption.REPLACE_EXISTING)
}

return true
