package outrigger.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.XAConnection;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.kit.Expect;

/** A transaction manager's side of two-phase commit. */
@ParameterizedClass
@MethodSource("databases")
class XaIT extends Bank {
  private final Xid id = new BranchId();
  private XAConnection xa;
  private XAResource branch;

  static Stream<Database> databases() {
    return Stream.concat(Database.networked(), Database.generic());
  }

  @Override
  boolean usesLink() {
    return true;
  }

  @BeforeEach
  void enlist() throws Exception {
    xa = database.xaSource(url).getXAConnection();
    closedAfterwards(xa::close);
    connection = xa.getConnection();
    branch = xa.getXAResource();
    dep.invoke("resetCounters");
    branch.start(id, XAResource.TMNOFLAGS);
  }

  private void breakHalfWay() throws Exception {
    assumeTrue(
        database != Database.DERBY && database != Database.H2_OVER_TCP,
        "it cannot cancel a lock wait");
    execute(add(1, -30));
    Connection holder = lock(2);
    dep.configure(WITH_DEADLINE);
    isCancelled(() -> execute(add(2, 30)));
    holder.rollback();
  }

  private void isRolledBack(ThrowingCallable call) {
    assertThat(Expect.refused(XAException.class, "broke", call).errorCode)
        .isEqualTo(XAException.XA_RBROLLBACK);
  }

  @Test
  void aCommitThatIsCutIsUnknownAndNeverCalledRolledBack() throws Exception {
    assumeTrue(database.isPostgres() || database.isMysql(), "the branch would keep its locks");
    execute(add(1, -30));
    branch.end(id, XAResource.TMSUCCESS);
    dep.configure(WITH_CUT);
    link.freeze();
    assertThat(
            Expect.endsAfter(DEADLINE, XAException.class, "unknown", () -> branch.commit(id, true))
                .errorCode)
        .isEqualTo(XAException.XAER_RMFAIL);
    assertThat(catchThrowableOfType(XAException.class, () -> branch.commit(id, true)).errorCode)
        .isNotEqualTo(XAException.XA_RBROLLBACK);
  }

  @Test
  void itsCommandsAreNeverRefusedOrCountedAndItsPlaceIsFreedWhenItIsPrepared() throws Exception {
    Connection other = connect();
    dep.configure("bulkhead.max-concurrent = 1");
    execute(add(1, -30));
    assertThat(hasFreePlace(other)).isFalse();
    dep.invoke("forceOpen");
    execute(add(2, 30));
    branch.end(id, XAResource.TMSUCCESS);
    branch.prepare(id);
    branch.commit(id, false);
    assertThat(dep.count("Calls")).as("a connect and three statements").isEqualTo(4);
    dep.invoke("resetBreaker");
    assertThat(hasFreePlace(other)).isTrue();
    assertThat(balances()).isEqualTo("70 130");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRejectedFirstStatementKeepsItFromPreparingOrCommitting(boolean onePhase) throws Exception {
    dep.invoke("forceOpen");
    isRejected("breaker", () -> execute(add(1, -30)));
    dep.invoke("resetBreaker");
    isBroken(() -> execute(add(2, 30)));
    branch.end(id, XAResource.TMSUCCESS);
    isRolledBack(onePhase ? () -> branch.commit(id, true) : () -> branch.prepare(id));
    branch.rollback(id); // as some managers do all the same

    Xid next = new BranchId();
    branch.start(next, XAResource.TMNOFLAGS);
    execute(add(2, 1));
    branch.end(next, XAResource.TMSUCCESS);
    branch.commit(next, true);
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void aCancelledStatementRollsBackTheHalfBeforeIt() throws Exception {
    breakHalfWay();
    branch.end(id, XAResource.TMSUCCESS);
    isRolledBack(() -> branch.prepare(id));
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aCommandOnAFrozenNetworkEndsAtTheDeadlineAsALostConnection() throws Exception {
    assumeFalse(
        database == Database.DERBY || database == Database.HSQLDB,
        "the branch would keep its locks");
    execute(add(1, -30));
    branch.end(id, XAResource.TMSUCCESS);
    dep.configure(WITH_CUT);
    link.freeze();
    assertThat(
            Expect.endsAfter(DEADLINE, XAException.class, "deadline", () -> branch.rollback(id))
                .errorCode)
        .isEqualTo(XAException.XAER_RMFAIL);
  }

  static final class BranchId implements Xid {
    private final byte[] global = UUID.randomUUID().toString().getBytes(UTF_8);

    @Override
    public int getFormatId() {
      return 1;
    }

    @Override
    public byte[] getGlobalTransactionId() {
      return global;
    }

    @Override
    public byte[] getBranchQualifier() {
      return new byte[] {1};
    }
  }
}
