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
        "POSTGRES | select 1 | STATEMENT",
        "POSTGRES | commitments | STATEMENT",
        "POSTGRES | /* a /* nested */ comment */ Commit; | COMMIT",
        "POSTGRES | ~-- note\nEND~ | COMMIT",
        "POSTGRES | prepare transaction 'x' | COMMIT",
        "POSTGRES | prepare q as select 1 | STATEMENT",
        "POSTGRES | ; begin isolation level serializable | BEGIN",
        "POSTGRES | START  TRANSACTION | BEGIN",
        "POSTGRES | begin; update t set n = 1 | STATEMENT",
        "POSTGRES | abort | ROLLBACK",
        "POSTGRES | rollback work | ROLLBACK",
        "POSTGRES | rollback work to a | ROLLBACK_TO_SAVEPOINT",
        "POSTGRES | ROLLBACK TO SAVEPOINT a; RELEASE SAVEPOINT a | ROLLBACK_TO_SAVEPOINT",
        "POSTGRES | savepoint a | SAVEPOINT",
        "POSTGRES | rollback; insert into t values (1) | STATEMENT",
        "MYSQL | ~# note\ncommit~ | COMMIT",
        "MYSQL | /* not /* nested */ commit | COMMIT",
        "MYSQL | /*!40101 commit */ | COMMIT",
        "MYSQL | set autocommit=0 | BEGIN",
        "MYSQL | SET @@session.autocommit := OFF | BEGIN",
        "MYSQL | set autocommit = 1 | STATEMENT",
        "MYSQL | begin not atomic update t set n = 1; commit; end | STATEMENT",
        "MYSQL | xa start 'a' | BEGIN",
        "MYSQL | xa end 'a' | HOUSEKEEPING",
        "MYSQL | xa prepare 'a' | COMMIT",
        "MYSQL | xa rollback 'a' | ROLLBACK",
        "SQLITE | begin immediate | BEGIN",
        "SQLITE | end transaction | COMMIT",
        "OTHER | begin tran | BEGIN",
        "OTHER | begin pay(?); end; | STATEMENT",
        "OTHER | begin tran update t set n = 1 commit | STATEMENT",
        "OTHER | end | STATEMENT",
      })
  void findsTransactionControl(Syntax syntax, String sql, Action action) {
    assertThat(new Sql(syntax).actionOf(sql)).isEqualTo(action);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "POSTGRES | select 1; select 2 | true",
        "POSTGRES | select $1; commit | true",
        "POSTGRES | select 'a\\'; commit | true",
        "POSTGRES | select 1; -- done | false",
        "POSTGRES | create function f() returns int begin atomic select case when true then 1 end; end | false",
        "POSTGRES | select 'a;b', \"c;d\", 'it''s; so' | false",
        "POSTGRES | select E'a\\'; b' | false",
        "POSTGRES | do $body$ begin $$; $$; end $body$ | false",
        "POSTGRES | select 1 /* ; commit */ | false",
        "MYSQL | select 'a\\'; b' | false",
        "MYSQL | select 1--1; commit | true",
        "MYSQL | select begin from t; commit | true",
        "MYSQL | select $a$; commit | true",
        "MYSQL | create procedure p() begin if a then commit; end if; end | false",
        "SQLITE | create trigger t after insert on a begin delete from b; end | false",
        "SQLITE | create trigger t after insert on a begin delete from b; end; commit | true",
        "OTHER | select [a;b] from t | false",
        "OTHER | create table t (n int) on commit preserve rows | false",
        "OTHER | update t set n = 1 commit | true",
      })
  void isNotFooledByLiteralsOrComments(Syntax syntax, String sql, boolean several) {
    assertThat(new Sql(syntax).isSeveral(sql)).isEqualTo(several);
    assertThat(new Sql(syntax).contains(sql, Action.COMMIT)).isEqualTo(sql.endsWith("commit"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "select a from t where b = '(into)' | true",
        "select count(*) from t where a in (select b from u) for update | true",
        "(with d as (select 1) select * from d) | true",
        "select transfer(1, 2) | false",
        "select \"transfer\"(1, 2) | false",
        "select mine.count(1) | false",
        "select a into copy from t | false",
        "select @n := 1 | false",
        "select 1; delete from t | false",
        "with d as (delete from t) select 1 | false",
      })
  void onlyAQueryWithoutFunctionsOfTheUsersCannotWrite(String sql, boolean plain) {
    assertThat(new SqlEffects(new Sql(Syntax.POSTGRES)).isPlainRead(sql)).isEqualTo(plain);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "update t set n = 1; | true | false",
        "replace into t values (1) | true | false",
        "update t set s = 'a\\'; delete from t -- ' | false | false",
        "call p() | false | true",
        "lock tables t write | false | true",
        "select 1; drop table t | false | true",
        "set autocommit = 1 | false | true",
        "set @a = 1 | false | false",
      })
  void knowsWhatIsAtomicAndWhatMayCommitUnasked(String sql, boolean atomic, boolean commits) {
    SqlEffects effects = new SqlEffects(new Sql(Syntax.MYSQL));
    assertThat(effects.isAtomic(sql)).isEqualTo(atomic);
    assertThat(effects.mayCommitUnasked(sql)).isEqualTo(commits);
  }

  @Property(seed = "4", tries = 5000)
  void anyTextIsScannedToItsEnd(
      @ForAll Syntax syntax,
      @ForAll
          @StringLength(max = 14)
          @Chars({
            '\'', '"', '$', 'E', '\\', '/', '*', '-', ';', ' ', '\n', '1', '#', '!', '[', '('
          })
          String sql) {
    for (int at = syntax.skipBlanks(sql, 0); at < sql.length(); at = syntax.nextToken(sql, at)) {
      assertThat(syntax.nextToken(sql, at)).isBetween(at + 1, sql.length());
    }
    assertThat(new Sql(syntax).lastBoundary(sql)).isEqualTo(Action.STATEMENT);
    assertThat(new SqlEffects(new Sql(syntax)).isPlainRead(sql)).isFalse();
  }
}
