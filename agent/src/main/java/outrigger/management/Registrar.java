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
  private final Notifier notifier;

  Registrar(Object server, Control control) {
    this.server = (MBeanServer) server;
    this.control = control;
    notifier = new Notifier(control.errors);
  }

  static void askIfServerExists() {
    if (!MBeanServerFactory.findMBeanServer(null).isEmpty()) {
      ManagementFactory.getPlatformMBeanServer();
    }
  }

  void registerAll() {
    add(new AgentBean(control), AgentMXBean.class, BeanNames.AGENT);
    control.destinations.listen(this);
    control.destinations.engine.events.listen(notifier);
  }

  void unregisterAll() {
    control.destinations.engine.events.listen(null);
    control.destinations.dismissListener();
    remove(BeanNames.AGENT);
  }

  @Override
  public void added(Destination destination) {
    DestinationBean bean = new DestinationBean(destination, control);
    add(bean, DestinationMXBean.class, BeanNames.of(destination.name()));
  }

  @Override
  public void removed(Destination destination) {
    remove(BeanNames.of(destination.name()));
  }

  private <T> void add(T bean, Class<T> type, ObjectName name) {
    try {
      server.registerMBean(new DescribedBean(bean, type, notifier.emitterFor(name)), name);
    } catch (JMException | RuntimeException e) {
      control.errors.report("registering an MBean", e);
    }
  }

  private void remove(ObjectName name) {
    notifier.forget(name);
    try {
      server.unregisterMBean(name);
    } catch (InstanceNotFoundException ignored) {
      // Some containers unregister every MBean that they find when they stop.
    } catch (JMException | RuntimeException e) {
      control.errors.report("unregistering an MBean", e);
    }
  }
}
