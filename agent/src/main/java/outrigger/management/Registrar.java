package outrigger.management;

import java.lang.management.ManagementFactory;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import outrigger.engine.Destination;
import outrigger.engine.Destinations;

/** Keeps one MBean for the agent and one for each destination. */
final class Registrar implements Destinations.Listener {
  private final MBeanServer server;
  private final Control control;

  private Registrar(MBeanServer server, Control control) {
    this.server = server;
    this.control = control;
  }

  static void askIfServerExists() {
    if (!MBeanServerFactory.findMBeanServer(null).isEmpty()) {
      ManagementFactory.getPlatformMBeanServer();
    }
  }

  static void register(Object server, Control control) {
    Registrar registrar = new Registrar((MBeanServer) server, control);
    registrar.add(
        new DescribedBean(new AgentBean(control), AgentMXBean.class), "outrigger:type=Agent");
    control.destinations.listen(registrar);
  }

  @Override
  public void added(Destination destination) {
    DestinationBean bean = new DestinationBean(destination, control);
    add(new DescribedBean(bean, DestinationMXBean.class), nameOf(destination.name()));
  }

  @Override
  public void removed(Destination destination) {
    try {
      server.unregisterMBean(new ObjectName(nameOf(destination.name())));
    } catch (InstanceNotFoundException ignored) {
      // Some containers unregister every MBean that they find when they stop.
    } catch (JMException | RuntimeException e) {
      control.errors.report("unregistering an MBean", e);
    }
  }

  static String nameOf(String destination) {
    boolean plain =
        !destination.isEmpty() && destination.chars().noneMatch(c -> ",=:\"*?\n".indexOf(c) >= 0);
    return "outrigger:type=Destination,name="
        + (plain ? destination : ObjectName.quote(destination));
  }

  private void add(DescribedBean bean, String name) {
    try {
      server.registerMBean(bean, new ObjectName(name));
    } catch (JMException | RuntimeException e) {
      control.errors.report("registering an MBean", e);
    }
  }
}
