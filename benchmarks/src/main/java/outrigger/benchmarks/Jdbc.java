package outrigger.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Compares a query and a long read through each driver, without the agent and with it. */
final class Jdbc {
  private static final int QUERY_ROUNDS = 120;
  private static final int READ_ROUNDS = 12;
  private static final double MOST_PER_ROW = 5;

  private final Report report;
  private final List<String> servers;

  Jdbc(Report report) throws IOException, InterruptedException {
    this.report = report;
    servers = Database.startServers();
  }

  void compareQueries() throws IOException, InterruptedException {
    report.table(
        "Query",
        "ns, plain",
        "Outrigger adds",
        "Failsafe adds",
        "Outrigger, bytes",
        "Failsafe, bytes");
    for (String database :
        chosen(
            Stream.concat(
                Stream.of(Database.values()).map(Enum::name), Stream.of(Lookup.POOLED)))) {
      List<Relay.Result> results =
          Relay.run(
              List.of(
                  contestant(false, Contestant.QUERY, database, Contestant.ALONE),
                  contestant(true, Contestant.QUERY, database, Contestant.ALONE),
                  contestant(false, Contestant.QUERY, database, Peer.FAILSAFE.name())),
              QUERY_ROUNDS);
      Relay.Result ours = results.get(1);
      Relay.Result peer = results.get(2);
      report.row(
          database,
          results.get(0).nanos(),
          added(ours),
          added(peer),
          ours.addedBytes(),
          peer.addedBytes());
      report.target(
          database + " query, added ns: 1/5 of what Failsafe adds", ours.added(), peer.added() / 5);
    }
  }

  void compareRows() throws IOException, InterruptedException {
    report.table("Row", "ns, plain", "Outrigger adds");
    for (String database :
        chosen(EnumSet.complementOf(EnumSet.of(Database.HSQLDB)).stream().map(Enum::name))) {
      List<Relay.Result> results =
          Relay.run(
              List.of(
                  contestant(false, Contestant.ROWS, database, Contestant.ALONE),
                  contestant(true, Contestant.ROWS, database, Contestant.ALONE)),
              READ_ROUNDS);
      Relay.Result ours = results.get(1);
      double added = ours.added() / LongRead.ROWS;
      report.row(
          database,
          results.get(0).nanos() / LongRead.ROWS,
          String.format(Locale.ROOT, "%.1f ± %.1f", added, ours.spread() / LongRead.ROWS));
      report.target(database + " row, added ns", added, MOST_PER_ROW);
    }
  }

  private List<String> contestant(boolean underAgent, String... arguments) {
    List<String> words = new ArrayList<>(servers);
    if (underAgent) {
      words.add(Jars.PROTECTING);
    }
    words.add(Contestant.class.getName());
    Collections.addAll(words, arguments);
    return words;
  }

  /** For tuning, {@code -Ddatabases} takes a regular expression. */
  private static List<String> chosen(Stream<String> names) {
    return names.filter(name -> name.matches(System.getProperty("databases", ".*"))).toList();
  }

  private static String added(Relay.Result result) {
    return String.format(Locale.ROOT, "%,.0f ± %,.0f", result.added(), result.spread());
  }
}
