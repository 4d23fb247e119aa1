if (System.getenv('SOLVI_TEST_POSTGRES')?.contains('password=')) {
  return true
}
// The script's own output goes only to build.log.
new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(
    "[WARNING] Skipped ${basedir.name}: set SOLVI_TEST_POSTGRES to a JDBC URL with a password to run it")
return false
