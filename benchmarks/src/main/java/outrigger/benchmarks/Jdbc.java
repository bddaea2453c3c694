package outrigger.benchmarks;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/** Compares a query and a long read through each driver, without the agent and with it. */
final class Jdbc {
  private static final int QUERY_ROUNDS = 120;
  private static final int READ_ROUNDS = 12;
  private static final double MOST_PER_ROW = 5;

  private final Report report;

  Jdbc(Report report) throws IOException, InterruptedException {
    this.report = report;
    Database.startServers();
  }

  void compareQueries() throws IOException, InterruptedException {
    report.table(
        "Query",
        "ns, plain",
        "Outrigger adds",
        "Failsafe adds",
        "Outrigger, bytes",
        "Failsafe, bytes");
    for (Object database :
        Relay.chosen(Stream.concat(Stream.of(Database.values()), Stream.of(Lookup.POOLED)))) {
      List<Object> work = List.of(Contestant.Work.QUERY, database);
      List<Relay.Result> results =
          Relay.run(
              QUERY_ROUNDS,
              Contestant.plain(work),
              Contestant.underAgent(work),
              Contestant.plain(List.of(Contestant.Work.QUERY_IN_FAILSAFE, database)));
      Relay.Result ours = results.get(0);
      Relay.Result peer = results.get(1);
      report.row(
          database,
          ours.base(),
          ours.addedNanos(),
          peer.addedNanos(),
          ours.addedBytes(),
          peer.addedBytes());
      report.target(
          database + " query, added ns: 1/5 of what Failsafe adds", ours.added(), peer.added() / 5);
    }
  }

  void compareRows() throws IOException, InterruptedException {
    report.table("Row", "ns, plain", "Outrigger adds");
    for (Database database :
        Relay.chosen(EnumSet.complementOf(EnumSet.of(Database.HSQLDB)).stream())) {
      List<Object> work = List.of(Contestant.Work.ROWS, database);
      Relay.Result ours =
          Relay.run(READ_ROUNDS, Contestant.plain(work), Contestant.underAgent(work)).get(0);
      report.row(database, ours.base() / LongRead.ROWS, ours.addedIn(LongRead.ROWS));
      report.target(database + " row, added ns", ours.added() / LongRead.ROWS, MOST_PER_ROW);
    }
  }
}
