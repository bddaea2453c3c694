package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** After many calls the agent reads a driver's fields in another way, and must see the same. */
@ParameterizedClass
@EnumSource(
    value = Database.class,
    names = {"H2", "POSTGRES", "MARIADB"})
class BusyIT extends Bank {
  @Test
  void aBusyConnectionKeepsEveryRule() throws Exception {
    PreparedStatement read = connection.prepareStatement("select 1");
    for (int i = 0; i < 25_000; i++) {
      read.execute();
    }
    connection.setAutoCommit(false);
    dep.invoke("forceOpen");
    isRejected("breaker", read::execute);
    dep.invoke("resetBreaker");
    isBroken(read::execute);
    isBroken(connection.prepareStatement("commit")::execute);
    read.execute();
    assertThat(dep.count("Successes")).isEqualTo(25_001);
  }
}
