package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select 1 | STATEMENT",
        "commitments | STATEMENT",
        "/* a /* nested */ comment */ Commit; | COMMIT",
        "~-- note\nEND~ | COMMIT",
        "prepare transaction 'x' | COMMIT",
        "prepare q as select 1 | STATEMENT",
        "; begin isolation level serializable | BEGIN",
        "START  TRANSACTION | BEGIN",
        "begin; update t set n = 1 | STATEMENT",
        "abort | ROLLBACK",
        "rollback work | ROLLBACK",
        "rollback work to a | ROLLBACK_TO_SAVEPOINT",
        "ROLLBACK TO SAVEPOINT a; RELEASE SAVEPOINT a | ROLLBACK_TO_SAVEPOINT",
        "savepoint a | SAVEPOINT",
        "rollback; insert into t values (1) | STATEMENT",
      })
  void findsTransactionControl(String sql, Action action) {
    assertThat(Sql.actionOf(sql)).isEqualTo(action);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select 1; select 2 | true",
        "select $1; commit | true",
        "select 'a\\'; commit | true",
        "select 1; -- done | false",
        "create function f() returns int begin atomic select case when true then 1 end; end | false",
        "select 'a;b', \"c;d\", 'it''s; so' | false",
        "select E'a\\'; b' | false",
        "do $body$ begin $$; $$; end $body$ | false",
        "select 1 /* ; commit */ | false",
      })
  void isNotFooledByLiteralsOrComments(String sql, boolean several) {
    assertThat(Sql.isSeveral(sql)).isEqualTo(several);
    assertThat(Sql.contains(sql, Action.COMMIT)).isEqualTo(sql.endsWith("commit"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select a from t where b = '(into)' | true",
        "select transfer(1, 2) | false",
        "select a into copy from t | false",
        "select 1; delete from t | false",
        "with d as (delete from t) select 1 | false",
      })
  void onlyASelectWithoutFunctionsCannotWrite(String sql, boolean plain) {
    assertThat(Sql.isPlainRead(sql)).isEqualTo(plain);
  }

  @Property(seed = "4", tries = 3000)
  void anyTextIsScannedToItsEnd(
      @ForAll
          @StringLength(max = 14)
          @Chars({'\'', '"', '$', 'E', '\\', '/', '*', '-', ';', ' ', '\n', '1'})
          String sql) {
    for (int at = SqlText.skipBlanks(sql, 0); at < sql.length(); at = SqlText.nextToken(sql, at)) {
      assertThat(SqlText.nextToken(sql, at)).isBetween(at + 1, sql.length());
    }
    assertThat(Sql.lastBoundary(sql)).isEqualTo(Action.STATEMENT);
  }
}
