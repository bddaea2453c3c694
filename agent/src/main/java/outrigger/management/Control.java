package outrigger.management;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Attendant;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;
import outrigger.support.Coverage;
import outrigger.support.InternalErrors;

/** The running agent as an operator sees it. It loads nothing of JMX. */
public final class Control implements Attendant.Directory {
  /** Takes the agent out of the JVM. */
  public interface Exit {
    /** Gives the number of calls that were still under way, and go on unprotected. */
    int detach();
  }

  public final LiveSettings settings;
  public final Destinations destinations;
  public final InternalErrors errors;
  final String version;
  final Coverage coverage;
  final Exit exit;

  /** Those that hold now, each as a line. */
  public volatile List<String> alerts = Collections.emptyList();

  volatile @Nullable Rig rig;

  public Control(
      String version,
      LiveSettings settings,
      Destinations destinations,
      InternalErrors errors,
      Coverage coverage,
      Exit exit) {
    this.version = version;
    this.settings = settings;
    this.destinations = destinations;
    this.errors = errors;
    this.coverage = coverage;
    this.exit = exit;
  }

  @Override
  public Object find(String type, String name) {
    if (!type.equals(DestinationMXBean.class.getSimpleName())) {
      return new AgentBean(this);
    }
    Destination destination = destinations.named(name);
    if (destination == null) {
      throw new IllegalArgumentException(noSuch(name));
    }
    return new DestinationBean(destination, this);
  }

  /** Leaves the chaos command that is at work here, if one is. */
  public void endChaos() {
    Rig current = rig;
    if (current != null) {
      current.stop();
    }
  }

  public static String noSuch(String destination) {
    return "there is no destination named " + destination + "; status lists them";
  }
}
