package outrigger.http;

/** What sets a client, or a way to use it, apart. */
public enum Trait {
  /** The caller has a future or a callback, and no thread inside the client. */
  ASYNC,
  /** It asks for a body's first bytes before anybody reads. */
  EAGER,
  /** It follows no redirect, knows no proxy, and never resends. */
  MINIMAL,
  /** It waits for one of {@link Client#POOL_SIZE} connections. */
  POOLED,
  /** It resends a GET when its pooled connection turns out to be stale. */
  RECOVERS,
  HTTP2,
  /** It speaks nothing else. */
  ONLY_HTTP2,
  /** Its HTTP/2 connections carry several requests at once. */
  MULTIPLEXED
}
