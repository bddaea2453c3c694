package outrigger.http;

import static org.assertj.core.api.Assertions.catchThrowable;

import outrigger.kit.Bean;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/**
 * Takes clients through a retry and a deadline, wherever they are hosted. As a program, it prints
 * what it saw.
 */
public final class Tour {
  static final String EXPECTED = "ok, outrigger's timeout, [2, 3, 1, 0]";

  private Tour() {}

  public static void main(String[] kinds) throws Exception {
    for (String kind : kinds) {
      try (Client client = Clients.valueOf(kind).create();
          Server server = new Server(false, Reply.ok())) {
        String seen = take(client, server);
        boolean traced = server.hits().get(0).headers.containsKey("traceparent");
        System.out.println(seen + (traced ? ", traced" : ""));
      }
    }
    System.exit(0);
  }

  static String take(Client client, Server server) throws Exception {
    client.get(server.url()).text();
    Bean dep = Bean.protect(server.url(), "bulkhead {}, " + Contract.FAST_RETRY);
    server.script(Reply.answer(502, ""), Reply.drip(200, Reply.Framing.CHUNKED, 0));
    String text = client.get(server.url()).text().isEmpty() ? "ok" : "a body";
    dep.configure(Contract.WITH_DEADLINE);
    server.script(Reply.hang());
    String error = String.valueOf(catchThrowable(() -> client.get(server.url())));
    return text
        + ", "
        + (error.matches(".*TimeoutException: outrigger: .*") ? "outrigger's timeout" : error)
        + ", "
        + dep.counts("Calls", "Attempts", "Timeouts", "InFlight");
  }
}
