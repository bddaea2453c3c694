package outrigger.jdbc;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** The XA branches that the agent has broken. A manager may finish one on any connection. */
final class Branches {
  /** A manager that has lost the connection may never come back for its branch. */
  private static final int MAX_KEPT = 10_000;

  private final Map<String, String> brokenBy = new LinkedHashMap<>();

  static String idOf(Xid xid) {
    return xid.getFormatId()
        + Arrays.toString(xid.getGlobalTransactionId())
        + Arrays.toString(xid.getBranchQualifier());
  }

  synchronized void breakBy(String id, String why) {
    brokenBy.putIfAbsent(id, why);
    if (brokenBy.size() > MAX_KEPT) {
      brokenBy.remove(brokenBy.keySet().iterator().next());
    }
  }

  synchronized @Nullable String brokenBy(String id) {
    return brokenBy.get(id);
  }

  synchronized void forget(@Nullable String id) {
    brokenBy.remove(id);
  }
}
