package outrigger.management;

/**
 * What only the JVM's owner may ask, and so JMX does not offer: it reads the owner's files, or arms
 * chaos.
 */
public interface OwnerCommands {
  /** Changes to another settings file, unless that is invalid. */
  void useFile(String file);

  /** Allows faults from now on, as {@code chaos.enabled} would. */
  void enableChaos();

  /** Throws what {@code configure} would, and changes nothing. */
  void tryOut(String hocon);

  /** Takes orders from the chaos command that holds that folder, until it ends. */
  void joinChaos(String folder);
}
