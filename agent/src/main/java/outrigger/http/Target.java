package outrigger.http;

import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.match.Address;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.hook.Services;

/** A request's destination, with the policies that were in force when it began. */
public final class Target {
  final Destination destination;
  final Policies policies;
  final Services services;
  final String method;
  final Address address;

  private Target(
      Destination destination,
      Policies policies,
      Address address,
      String method,
      Services services) {
    this.destination = destination;
    this.policies = policies;
    this.address = address;
    this.method = method;
    this.services = services;
  }

  /** Gives null where the call is to pass straight through. */
  public static @Nullable Target of(Address address, String method, Services services) {
    if (isOff(services)) {
      return null;
    }
    Destination destination = services.destinations.of(address, method);
    Policies policies = destination.policies(Protocol.HTTP);
    return policies.mode == Mode.OFF
        ? null
        : new Target(destination, policies, address, method, services);
  }

  /** Whether every call is to pass straight through. */
  public static boolean isOff(Services services) {
    return services.destinations.settings().mode() == Mode.OFF;
  }

  /** False while no call can. */
  public static boolean mayMeetFaults(Services services) {
    return services.destinations.engine.chaos.isBusy();
  }

  /** The nanoseconds that the whole call may take, or 0 where there is no limit. */
  public long timeAllowed() {
    return policies.deadline;
  }

  boolean isSameRequestAs(Target other) {
    return method.equals(other.method) && address.isSameAs(other.address);
  }
}
