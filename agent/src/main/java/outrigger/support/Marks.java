package outrigger.support;

/** What a journal says of a call, besides the faults that it met. */
public final class Marks {
  /** It has begun. */
  public static final String CALL = "call";

  /** It has come to the point at which it could hang. */
  public static final String SEND = "send";

  /** A write has been applied. Two with the same detail, unless that is empty, count as one. */
  public static final String WRITE = "write";

  /** A hang has ended. Its detail is that of its start. */
  public static final String FREED = "freed";

  /** The detail of a hang that some timeout will end. */
  public static final String LIMITED = "limited";

  /** A body that was too short has read as if it had ended. */
  public static final String SHORT_BODY = "short-body";

  private Marks() {}
}
