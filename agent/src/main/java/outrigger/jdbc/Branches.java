package outrigger.jdbc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** The XA branches that the agent has broken. A manager may finish one on any connection. */
final class Branches {
  /** A manager that has lost the connection may never come back for its branch. */
  private static final int MAX_KEPT = 10_000;

  private final Map<String, String> brokenBy = new LinkedHashMap<>();

  /** Those that have no connection to cut. */
  private final Map<String, BranchHandle> left = new HashMap<>();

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
    left.remove(id);
  }

  /** The branch is leaving its connection. */
  synchronized void leftOn(XAResource resource, Xid xid, String id) {
    if (brokenBy.containsKey(id)) {
      left.put(id, new BranchHandle(resource, xid));
    }
  }

  /** Rolls back those that have left their connections, so that none can be prepared. */
  void rollBackLeft() {
    List<BranchHandle> all;
    synchronized (this) {
      all = new ArrayList<>(left.values());
    }
    all.forEach(handle -> BranchHandle.rollBack(handle, false));
  }
}
