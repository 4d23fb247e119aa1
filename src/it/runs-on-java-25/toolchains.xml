<?xml version="1.0" encoding="UTF-8"?>
<toolchains>
  <toolchain>
    <type>jdk</type>
    <provides><version>25</version></provides>
    <configuration><jdkHome>${env.JAVA25_HOME}</jdkHome></configuration>
  </toolchain>
</toolchains>
