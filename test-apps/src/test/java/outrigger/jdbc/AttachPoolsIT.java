package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Fork;
import outrigger.kit.Live;

/** Pools that were filled before the agent came. */
class AttachPoolsIT {
  static Stream<Pool> pools() {
    return Pool.all().filter(pool -> !pool.name().contains("_"));
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("pools")
  void theirConnectionsAreProtectedAndStayInUse(Pool pool, @TempDir Path folder) throws Exception {
    try (Live app = new Live()) {
      app.call(Teller.class, "openPool", pool, Database.POSTGRES.url());
      String session = app.call(Teller.class, "borrowAnd", "select pg_backend_pid()");

      app.attach(Fork.settings(folder, "defaults.jdbc { deadline = 500ms, cancel-grace = 5s }"));
      assertThat(app.call(Teller.class, "borrowAnd", "select pg_sleep(20)")).contains("deadline");
      app.command("detach");

      assertThat(app.call(Teller.class, "borrowAnd", "select pg_backend_pid() from pg_sleep(0.6)"))
          .matches(pool == Pool.C3P0 ? "\\d+" : session);
      // Druid keeps its last error, whose stack holds the classes of the agent that threw it.
      app.call(Teller.class, "borrowAnd", "select nothing");
      app.awaitNothingOfTheAgent();
    }
  }
}
