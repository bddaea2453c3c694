package outrigger.jdbc;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** The XA branches that the agent has broken. A manager may finish one on any connection. */
final class Branches {
  /** A manager that has lost the connection may never come back for its branch. */
  private static final int MAX_KEPT = 10_000;

  private final Map<String, String> brokenBy = new LinkedHashMap<>();

  /** For each that has no connection to cut, what rolls it back. */
  private final Map<String, Runnable> rollbacks = new HashMap<>();

  static String idOf(Xid xid) {
    return xid.getFormatId()
        + Arrays.toString(xid.getGlobalTransactionId())
        + Arrays.toString(xid.getBranchQualifier());
  }

  synchronized void breakBy(String id, String why) {
    brokenBy.putIfAbsent(id, why);
    if (brokenBy.size() > MAX_KEPT) {
      forget(brokenBy.keySet().iterator().next());
    }
  }

  synchronized @Nullable String brokenBy(String id) {
    return brokenBy.get(id);
  }

  synchronized void forget(@Nullable String id) {
    brokenBy.remove(id);
    rollbacks.remove(id);
  }

  /** The branch is leaving its connection. Its manager keeps both objects until it is finished. */
  synchronized void leftOn(XAResource resource, Xid xid, String id) {
    if (brokenBy.containsKey(id)) {
      WeakReference<XAResource> weakResource = new WeakReference<>(resource);
      WeakReference<Xid> weakXid = new WeakReference<>(xid);
      rollbacks.put(id, () -> rollBack(weakResource.get(), weakXid.get()));
    }
  }

  /** Rolls back those that have left their connections, so that none can be prepared. */
  void rollBackLeft() {
    List<Runnable> all;
    synchronized (this) {
      all = new ArrayList<>(rollbacks.values());
    }
    all.forEach(Runnable::run);
  }

  private static void rollBack(@Nullable XAResource resource, @Nullable Xid xid) {
    try {
      if (resource != null && xid != null) {
        resource.rollback(xid);
      }
    } catch (XAException ignored) {
      // Its manager has just done so, or the connection and with it the branch is gone.
    }
  }
}
