package outrigger.engine;

import org.jspecify.annotations.Nullable;

/** What an operator is shown of a call that somebody is waiting for. */
public final class CallInFlight {
  public final String destination;
  public final long age;
  public final String request;
  public final String phase;
  public final @Nullable Thread thread;

  CallInFlight(Call call, long age) {
    this.age = age;
    destination = call.destination.name();
    request = call.client.request();
    phase = call.phase();
    thread = call.client.caller();
  }
}
