package outrigger.http;

/** A request in terms that every client can send. */
public final class Request {
  public final String method;
  public final String url;
  public String body;
  public boolean streamed;
  public int timeoutMillis;
  public int proxyPort;
  public boolean trustsServer = true;
  public boolean http2;

  /** Whether the client keeps cookies and answers challenges, as far as it can. */
  public boolean logsIn;

  /** Set by the client: cancels the request from another thread, as the application would. */
  public volatile Runnable cancel;

  public Request(String method, String url) {
    this.method = method;
    this.url = url;
  }

  public static Request get(String url) {
    return new Request("GET", url);
  }

  public Request with(String content, boolean asStream) {
    body = content;
    streamed = asStream;
    return this;
  }
}
