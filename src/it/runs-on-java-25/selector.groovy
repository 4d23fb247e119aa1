if (System.getenv('JAVA25_HOME')) {
  return true
}
// The script's own output goes only to build.log.
new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(
    "[WARNING] Skipped ${basedir.name}: set JAVA25_HOME to a JDK 25 to run it")
return false
