package outrigger.engine.retry;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ThreadLocalRandom;
import outrigger.config.RetrySettings;

/** Exponential backoff with full jitter. */
public class Backoff {
  /** The longest wait that a server may ask for where the call has no deadline. */
  public static final long LONGEST_REQUESTED_WAIT = SECONDS.toNanos(10);

  /** The wait after so many attempts, and no shorter than the server asked for. */
  public final long after(int attempts, RetrySettings settings, long requested) {
    double bound = settings.initialBackoff * Math.pow(settings.multiplier, attempts - 1.0);
    return Math.max(requested, (long) (random() * Math.min(bound, (double) settings.maxBackoff)));
  }

  /** From 0 up to 1. */
  protected double random() {
    return ThreadLocalRandom.current().nextDouble();
  }
}
