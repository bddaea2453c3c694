package outrigger.engine.time;

import java.util.concurrent.locks.LockSupport;

/** The JVM's monotonic time. */
public final class SystemClock implements Clock {
  private final long origin = System.nanoTime() - 1;

  @Override
  public long now() {
    return System.nanoTime() - origin;
  }

  @Override
  public void parkUntil(long instant) {
    LockSupport.parkNanos(this, instant - now());
  }
}
