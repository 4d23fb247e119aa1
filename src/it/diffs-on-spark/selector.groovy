if (new File('/usr/bin/setsid').canExecute()) {
  return true
}
// The script's own output goes only to build.log.
new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(
    "[WARNING] Skipped ${basedir.name}: its cluster needs bash and setsid")
return false
