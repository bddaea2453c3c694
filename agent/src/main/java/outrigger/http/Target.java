package outrigger.http;

import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.match.Address;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.engine.Destination;
import outrigger.hook.Services;
import outrigger.support.InternalErrors;

/** The destination of an HTTP call, with the policies that were in force when it began. */
public final class Target {
  final Destination destination;
  final Policies policies;
  final InternalErrors errors;

  private Target(Destination destination, Policies policies, InternalErrors errors) {
    this.destination = destination;
    this.policies = policies;
    this.errors = errors;
  }

  /** Gives null where the call is to pass straight through. */
  public static @Nullable Target of(Address address, String method, Services services) {
    if (services.destinations.settings().mode() == Mode.OFF) {
      return null;
    }
    Destination destination = services.destinations.of(address, method);
    Policies policies = destination.policies(Protocol.HTTP);
    return policies.mode == Mode.OFF ? null : new Target(destination, policies, services.errors);
  }
}
