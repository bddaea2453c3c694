package outrigger.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Compares a short call and a long download through each client, without the agent and with it. */
final class Http {
  private static final int CALL_ROUNDS = 60;
  private static final int DOWNLOAD_ROUNDS = 40;
  private static final int SMALL = 100;
  private static final int LARGE = 100_000_000;
  private static final int IN_MEMORY = 0;
  private static final double MOST_PER_CALL = 3000;
  private static final double MOST_PERCENT = 2;

  private final Report report;
  private final int origin = Origin.start();

  Http(Report report) throws IOException {
    this.report = report;
  }

  void compareCalls() throws IOException, InterruptedException {
    report.table("Call", "socket", "ns, plain", "added ns", "added bytes");
    double limit = Math.min(MOST_PER_CALL, measureHop() / 20);
    for (WebClient client : Relay.chosen(Stream.of(WebClient.values()))) {
      int port = client.kind == WebClient.Kind.SOCKET ? IN_MEMORY : origin;
      Relay.Result ours = addedByAgent(client, port, SMALL, CALL_ROUNDS);
      row(client, port, ours);
      if (client.kind != WebClient.Kind.CALLBACK) {
        report.target(
            client + " call, added ns: 3 µs, and 1/20 of the hop",
            ours.added(),
            ours.spread(),
            limit);
      }
    }
  }

  /** Where it can, it takes the added time in memory too, and judges by that. */
  void compareDownloads() throws IOException, InterruptedException {
    report.table(
        "100 MB", "ms on loopback", "added %, on loopback", "added %, in memory", "added bytes");
    List<String> plain = Contestant.plain(get(WebClient.APACHE_4, origin, LARGE));
    Relay.Result noise = Relay.run(DOWNLOAD_ROUNDS, plain, plain).get(0);
    report.row(
        "No agent on either side", noise.base() / 1e6, noise.addedIn(noise.base() / 100), "", "");
    for (WebClient client : Relay.chosen(Stream.of(WebClient.values()))) {
      Relay.Result real = addedByAgent(client, origin, LARGE, DOWNLOAD_ROUNDS);
      double percent = real.base() / 100;
      boolean fits = client.kind == WebClient.Kind.SOCKET;
      Relay.Result best = fits ? addedByAgent(client, IN_MEMORY, LARGE, DOWNLOAD_ROUNDS) : real;
      report.row(
          client,
          real.base() / 1e6,
          real.addedIn(percent),
          fits ? best.addedIn(percent) : "",
          best.addedBytes());
      report.target(
          client + " download, added %",
          best.added() / percent,
          best.spread() / percent,
          MOST_PERCENT);
    }
  }

  private double measureHop() throws IOException, InterruptedException {
    try (Haproxy proxy = new Haproxy(origin)) {
      Relay.Result hop =
          Relay.run(
                  CALL_ROUNDS,
                  Contestant.plain(get(WebClient.APACHE_4, origin, SMALL)),
                  Contestant.plain(get(WebClient.APACHE_4, proxy.port, SMALL)))
              .get(0);
      row("A hop through HAProxy", origin, hop);
      return hop.added();
    }
  }

  private void row(Object name, int port, Relay.Result result) {
    String socket = port == IN_MEMORY ? "memory" : "loopback";
    report.row(name, socket, result.base(), result.addedNanos(), result.addedBytes());
  }

  private static Relay.Result addedByAgent(WebClient client, int port, int size, int rounds)
      throws IOException, InterruptedException {
    List<Object> work = get(client, port, size);
    return Relay.run(rounds, Contestant.plain(work), Contestant.underAgent(work)).get(0);
  }

  private static List<Object> get(WebClient client, int port, int size) {
    return List.of(Contestant.Work.GET, client, port, size);
  }
}
