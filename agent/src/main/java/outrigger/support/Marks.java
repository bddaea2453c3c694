package outrigger.support;

import org.jspecify.annotations.Nullable;

/** What a journal says of a call, besides the faults that it met. */
public final class Marks {
  /** It has begun. */
  public static final String CALL = "call";

  /** It has come to the point at which it could hang. */
  public static final String SEND = "send";

  /** A write has been applied. {@link #write} makes its detail. */
  public static final String WRITE = "write";

  /** A hang has ended. Its detail is that of its start. */
  public static final String FREED = "freed";

  /** The detail of a hang that some timeout will end. */
  public static final String LIMITED = "limited";

  /** A body that was too short has read as if it had ended. */
  public static final String SHORT_BODY = "short-body";

  /** A body has come to the point at which a sweep would cut it. */
  public static final String BODY = "body";

  public static final int CUT_AFTER = 1;

  private Marks() {}

  /** Takes a hash of what was written, as far as that is known, and its idempotency key. */
  public static String write(int content, @Nullable Object key) {
    return content + "/" + (key == null ? "" : key.hashCode());
  }

  public static String contentOf(String write) {
    return write.substring(0, write.indexOf('/'));
  }

  /** Empty where it has none. */
  public static String keyOf(String write) {
    return write.substring(write.indexOf('/') + 1);
  }
}
