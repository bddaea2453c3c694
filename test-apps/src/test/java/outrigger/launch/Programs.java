package outrigger.launch;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.logging.LogManager;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerBuilder;
import javax.management.MBeanServerDelegate;
import javax.management.ObjectName;

/** Small programs that know nothing of the agent. */
public final class Programs {
  private Programs() {}

  /** Prints the status or the error of a GET to each URL. */
  public static final class Get {
    public static void main(String[] urls) {
      for (String url : urls) {
        try {
          System.out.println(((HttpURLConnection) new URL(url).openConnection()).getResponseCode());
        } catch (IOException e) {
          System.out.println(e);
        }
      }
    }
  }

  /** Prints attributes of the agent's MBean. */
  public static final class Attributes {
    public static void main(String[] names) throws JMException {
      for (String name : names) {
        System.out.println(
            ManagementFactory.getPlatformMBeanServer()
                .getAttribute(new ObjectName("outrigger:type=Agent"), name));
      }
    }
  }

  /** Sets up logging and JMX late in main, as application servers do. */
  public static final class OwnManagers {
    public static void main(String[] arguments) throws Exception {
      Thread.sleep(500);
      System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
      System.setProperty("javax.management.builder.initial", OwnBuilder.class.getName());
      System.out.println(LogManager.getLogManager().getClass().getSimpleName());
      System.out.println(ManagementFactory.getPlatformMBeanServer().getDefaultDomain());
      Attributes.main(new String[] {"Mode"});
    }
  }

  /** An application's own log manager. */
  public static final class OwnLogManager extends LogManager {}

  /** An application's own builder, known by its default domain. */
  public static final class OwnBuilder extends MBeanServerBuilder {
    @Override
    public MBeanServer newMBeanServer(
        String domain, MBeanServer outer, MBeanServerDelegate delegate) {
      return super.newMBeanServer("own", outer, delegate);
    }
  }

  /** Prints where each class comes from. */
  public static final class Finds {
    public static void main(String[] names) {
      for (String name : names) {
        try {
          System.out.println(
              new File(
                      Class.forName(name)
                          .getProtectionDomain()
                          .getCodeSource()
                          .getLocation()
                          .getPath())
                  .getName());
        } catch (ClassNotFoundException e) {
          System.out.println("absent");
        }
      }
    }
  }
}
