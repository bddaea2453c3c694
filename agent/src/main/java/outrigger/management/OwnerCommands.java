package outrigger.management;

/** What only the JVM's owner may ask, and so JMX does not offer: it reads the owner's files. */
public interface OwnerCommands {
  /** Changes to another settings file, unless that is invalid. */
  void useFile(String file);
}
