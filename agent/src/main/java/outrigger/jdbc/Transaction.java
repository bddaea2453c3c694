package outrigger.jdbc;

import org.jspecify.annotations.Nullable;
import outrigger.engine.Call;
import outrigger.engine.Lease;

/** What the agent knows of one connection's transaction. It outlasts any change of settings. */
final class Transaction {
  private final Lease place = new Lease();
  private volatile boolean admitted;
  private volatile boolean hasSavepoint;
  private volatile boolean cut;
  private volatile @Nullable String brokenBy;

  /** Whether it has passed the breaker and the bulkhead, which then never refuse it. */
  boolean isAdmitted() {
    return admitted;
  }

  /** The agent's error that broke it, or null while it can commit. */
  @Nullable String brokenBy() {
    return brokenBy;
  }

  /** One of its statements is about to run. */
  void use() {
    place.use();
  }

  /** A statement has left it open. It keeps the place that its first statement was given. */
  void stayOpen(@Nullable Call running) {
    if (!admitted) {
      admitted = true;
      if (running != null) {
        place.takeOver(running);
      }
    }
    place.idle();
  }

  void breakBy(String why) {
    if (brokenBy == null) {
      brokenBy = why;
    }
  }

  /** The database rolls back what was open, and no rollback can mend the connection. */
  void connectionCut() {
    cut = true;
    release();
  }

  boolean isCut() {
    return cut;
  }

  void savepointSet() {
    hasSavepoint = true;
  }

  /**
   * No savepoint can be set in a broken transaction, so any that exists is from before the error.
   */
  void rolledBackToSavepoint() {
    if (hasSavepoint && !cut) {
      brokenBy = null;
    }
  }

  /** It has been committed or rolled back. */
  void end() {
    if (brokenBy != null && !cut) {
      brokenBy = null;
    }
    release();
  }

  /** The database has nothing open. If it is broken, it stays so until the application ends it. */
  void release() {
    if (admitted) {
      admitted = false;
      hasSavepoint = false;
      place.end();
    }
  }
}
