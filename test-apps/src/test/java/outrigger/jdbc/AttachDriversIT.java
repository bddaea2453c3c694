package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import outrigger.kit.Expect;
import outrigger.kit.Live;

/** Connections that were opened before the agent came, and go on after it has left. */
@ParameterizedClass(allowZeroInvocations = true)
@MethodSource("databases")
class AttachDriversIT extends Bank {
  private static final String DONE = "null";

  private Live app;

  static Stream<Database> databases() {
    return Stream.concat(Database.networked(), Database.generic())
        .filter(
            database -> database == Database.H2_OVER_TCP || !database.name().matches(".*\\d.*"));
  }

  @BeforeEach
  void startApplication() throws Exception {
    app = closedAfterwards(new Live());
  }

  @AfterEach
  void hadNoBug() throws Exception {
    app.close();
  }

  private String teller(String method, Object... arguments) throws Exception {
    return app.call(Teller.class, method, arguments);
  }

  private void attachWithOpenBreaker() throws Exception {
    app.attach();
    app.command("set", "destinations.db.match = \"" + url + "\"");
    app.command("breaker", "db", "open");
  }

  @Test
  void aTransactionFromBeforeIsBrokenLikeAnyOtherAndDetachCutsIt() throws Exception {
    teller("open", database, url, add(2, 30));
    teller("execute", "nonsense"); // HSQLDB keeps the stack of its first error for good
    teller("begin");
    assertThat(teller("execute", add(1, -30))).isEqualTo(DONE);
    attachWithOpenBreaker();

    assertThat(teller("executePrepared")).contains("rejected by the breaker");
    assertThat(teller("execute", add(2, 30))).contains("broke this transaction");
    app.command("detach");

    assertThat(teller("commit")).contains("Exception");
    assertThat(balances()).isEqualTo("100 100");
    teller("forget");
    app.awaitNothingOfTheAgent();
  }

  @Test
  void aBranchFromBeforeNeverCommitsInPart() throws Exception {
    teller("startBranch", database, url);
    teller("execute", add(1, -30));
    attachWithOpenBreaker();

    boolean refused = !teller("execute", add(2, 30)).equals(DONE);
    teller("endBranch");
    teller("commitBranch");

    assertThat(refused).isEqualTo(database.family.slowZero != null);
    assertThat(balances()).isEqualTo(refused ? "100 100" : "70 130");
    assertThat(app.log().contains("are not protected")).isEqualTo(!refused);
  }

  @Test
  void aBrokenBranchOfAnEmbeddedDatabaseCannotCommitAfterADetach() throws Exception {
    assumeTrue(database == Database.H2_OVER_TCP, "it stands in for its embedded self");
    url = "jdbc:h2:mem:embedded";
    app.attach();
    teller("startBranch", database, url);
    app.command("breaker", url, "open");
    assertThat(teller("execute", "select 1")).contains("rejected");

    app.command("detach");

    assertThat(teller("endBranch")).contains("Exception");
  }

  @Test
  void aBrokenBranchThatHasEndedCannotCommitAfterADetach() throws Exception {
    assumeTrue(
        database != Database.DERBY && database != Database.H2_OVER_TCP,
        "it cannot cancel a lock wait");
    app.attach();
    teller("startBranch", database, url);
    teller("execute", add(1, -30));
    Connection holder = lock(2);
    Future<String> stuck = app.start(Teller.class, "execute", add(2, 30));
    Expect.eventually(
        "it is aborted", () -> app.command("abort", "--older-than", "200ms").contains("1 call"));
    assertThat(Expect.result(stuck)).contains("aborted");
    holder.rollback();
    teller("endBranch");

    app.command("detach");

    assertThat(teller("commitBranch")).contains("Exception");
    app.close();
    assertThat(balances()).isEqualTo("100 100");
  }
}
