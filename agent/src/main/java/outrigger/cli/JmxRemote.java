package outrigger.cli;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.JMX;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;
import outrigger.management.AgentMXBean;
import outrigger.management.BeanNames;
import outrigger.management.Control;
import outrigger.management.DestinationMXBean;
import outrigger.support.Causes;

/** An agent that is reached through its JVM's own JMX connector. */
final class JmxRemote implements Remote {
  private static final String PASSWORD = "OUTRIGGER_JMX_PASSWORD";

  private final JMXConnector connector;
  private final MBeanServerConnection server;

  @SuppressWarnings("BanJNDI") // the user names the server, as in any console
  JmxRemote(String url, @Nullable String user) throws IOException {
    // Else a JVM that is frozen would hang the command for good.
    System.getProperties().putIfAbsent("sun.rmi.transport.tcp.handshakeTimeout", "10000");
    System.getProperties().putIfAbsent("sun.rmi.transport.tcp.responseTimeout", "30000");
    Map<String, Object> environment = new HashMap<>();
    if (user != null) {
      String password = System.getenv(PASSWORD);
      if (password == null) {
        throw new Failure("--jmx-user needs its password in " + PASSWORD);
      }
      environment.put(JMXConnector.CREDENTIALS, new String[] {user, password});
    }
    String whole =
        url.startsWith("service:") ? url : "service:jmx:rmi:///jndi/rmi://" + url + "/jmxrmi";
    try {
      connector = JMXConnectorFactory.connect(new JMXServiceURL(whole), environment);
    } catch (IOException | SecurityException e) {
      List<Throwable> causes = Causes.of(e);
      throw new Failure(
          "cannot connect to " + url + ": " + causes.get(causes.size() - 1).getMessage(), e);
    }
    server = connector.getMBeanServerConnection();
    if (!server.isRegistered(BeanNames.AGENT)) {
      throw new Failure("the JVM at " + url + " has no agent");
    }
  }

  @Override
  public AgentMXBean agent() {
    return JMX.newMXBeanProxy(server, BeanNames.AGENT, AgentMXBean.class);
  }

  @Override
  public DestinationMXBean destination(String name) throws IOException {
    if (!server.isRegistered(BeanNames.of(name))) {
      throw new Failure(Control.noSuch(name));
    }
    return JMX.newMXBeanProxy(server, BeanNames.of(name), DestinationMXBean.class);
  }

  @Override
  public void close() throws IOException {
    connector.close();
  }
}
