package outrigger.net;

import outrigger.engine.BlockingDriver;
import outrigger.engine.Call;
import outrigger.engine.Step;

/** Does a call's waiting, such that the deadline of a call around it ends the wait too. */
public final class Waits {
  private Waits() {}

  public static Step await(Call call, Step step) {
    if (step != Step.WAIT || Wire.ofThread() == null) {
      return BlockingDriver.await(call, step);
    }
    Wire wire = new Wire(null, false);
    wire.open();
    try {
      wire.onCut(call::cancel);
      return BlockingDriver.await(call, step);
    } finally {
      wire.release();
      wire.leave();
    }
  }
}
