if (new File(sharedData, 'gallery').isDirectory()) {
  return true
}
// The script's own output goes only to build.log.
new PrintStream(new FileOutputStream(FileDescriptor.out), true).println(
    "[WARNING] Skipped ${basedir.name}: its case files are not in ../shared/data/gallery")
return false
