package outrigger.jdbc;

import java.lang.ref.WeakReference;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** What it takes to roll an XA branch back. Its manager keeps both objects until it is finished. */
final class BranchHandle {
  private final WeakReference<XAResource> resource;
  private final WeakReference<Xid> xid;

  BranchHandle(XAResource resource, Xid xid) {
    this.resource = new WeakReference<>(resource);
    this.xid = new WeakReference<>(xid);
  }

  /** Tells whether there was such a branch to roll back. */
  static boolean rollBack(@Nullable BranchHandle handle, boolean mayBeActive) {
    XAResource resource = handle == null ? null : handle.resource.get();
    Xid xid = handle == null ? null : handle.xid.get();
    if (resource == null || xid == null) {
      return false;
    }
    try {
      if (mayBeActive) {
        resource.end(xid, XAResource.TMFAIL);
      }
    } catch (XAException ignored) {
      // That is how some confirm it, and others say that it had been ended.
    }
    try {
      resource.rollback(xid);
      return true;
    } catch (XAException finished) {
      return false;
    }
  }
}
