<?xml version="1.0" encoding="UTF-8"?>
<!-- Not declared by @Named, since the scanner of Maven 3.8 cannot read the class files of Java 17. -->
<component-set>
  <components>
    <component>
      <role>org.codehaus.plexus.component.configurator.ComponentConfigurator</role>
      <role-hint>solvi-options</role-hint>
      <implementation>dev.solvi.maven.OptionConfigurator</implementation>
    </component>
  </components>
</component-set>
