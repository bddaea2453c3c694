package outrigger.benchmarks;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** Compares a query and a long read through each driver, without the agent and with it. */
final class Jdbc {
  private static final double MOST_PER_ROW = 5;

  private final Report report;
  private final List<String> plainFlags;
  private final List<String> wovenFlags;

  Jdbc(Report report) throws IOException, InterruptedException {
    this.report = report;
    plainFlags = Database.startServers();
    wovenFlags = Stream.concat(plainFlags.stream(), Stream.of(Jars.PROTECTING)).toList();
  }

  void compareQueries() throws RunnerException {
    report.table(
        "Query",
        "ns, plain",
        "ns, outrigger",
        "ns, Failsafe",
        "outrigger adds",
        "Failsafe adds",
        "added bytes");
    for (String database :
        Stream.concat(
                Stream.of(Database.values()).map(Enum::name), Stream.of(QueryBenchmark.POOLED))
            .toList()) {
      Jmh.Score plain = Jmh.runOn(database, QueryBenchmark.class, "plain", plainFlags);
      Jmh.Score ours = Jmh.runOn(database, QueryBenchmark.class, "plain", wovenFlags);
      Jmh.Score peer = Jmh.runOn(database, QueryBenchmark.class, "peer", plainFlags);
      double added = ours.nanos() - plain.nanos();
      double addedByPeer = peer.nanos() - plain.nanos();
      report.row(database, plain, ours, peer, added, addedByPeer, ours.bytes() - plain.bytes());
      report.target(
          database + " query, added ns: 1/5 of what Failsafe adds", added, addedByPeer / 5);
    }
  }

  void compareRows() throws RunnerException {
    report.table("Row", "ns, plain", "ns, outrigger", "added ns");
    for (Database database : EnumSet.complementOf(EnumSet.of(Database.HSQLDB))) {
      Jmh.Score plain = Jmh.runOn(database.name(), RowsBenchmark.class, "read", plainFlags);
      Jmh.Score ours = Jmh.runOn(database.name(), RowsBenchmark.class, "read", wovenFlags);
      report.row(database, plain, ours, ours.nanos() - plain.nanos());
      report.target(database + " row, added ns", ours.nanos() - plain.nanos(), MOST_PER_ROW);
    }
  }
}
