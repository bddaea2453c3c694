package outrigger.engine;

import java.util.concurrent.atomic.AtomicInteger;
import outrigger.config.schema.Protocol;

/** A client that only notes what the engine does to it. */
final class Caller implements Abortable {
  final StagedCall call = new StagedCall(this);
  final AtomicInteger aborts = new AtomicInteger();
  Step step;

  private final Destination destination;

  Caller(Destination destination) {
    this.destination = destination;
  }

  Caller start(Admission admission) {
    step = call.start(destination, destination.policies(Protocol.HTTP), admission);
    return this;
  }

  Caller startElsewhere() {
    start(Admission.REQUIRED);
    call.leaveThread();
    return this;
  }

  boolean isRejectedBy(Cause cause) {
    return step == Step.FAIL && call.cause() == cause;
  }

  @Override
  public Runnable expire() {
    return aborts::incrementAndGet;
  }
}
