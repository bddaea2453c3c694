package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLTransactionRollbackException;
import javax.persistence.Entity;
import javax.persistence.Id;
import javax.persistence.PersistenceException;
import javax.persistence.Table;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import servers.LocalServer;

/** Transactions as Spring and Hibernate drive them, through HikariCP. */
@ParameterizedClass
@EnumSource(
    value = Database.class,
    names = {"POSTGRES", "MARIADB", "CONNECTOR_J", "H2"})
class FrameworkIT extends Bank {
  private HikariDataSource pool;
  private JdbcTemplate jdbc;
  private Transactions transactions;

  @EnableTransactionManagement
  static class Transactions {
    @Transactional
    public void required(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.REQUIRES_NEW)
    public void requiresNew(Runnable work) {
      work.run();
    }

    @Transactional(propagation = Propagation.NESTED)
    public void nested(Runnable work) {
      work.run();
    }
  }

  @Entity(name = "Account")
  @Table(name = "account")
  static class Account {
    @Id int id;
    int n;
  }

  @BeforeEach
  void startSpring() {
    pool = closedAfterwards(new HikariDataSource());
    pool.setJdbcUrl(url);
    pool.setUsername("app");
    pool.setMaximumPoolSize(2);
    pool.setMinimumIdle(0);
    jdbc = new JdbcTemplate(pool);
    AnnotationConfigApplicationContext spring =
        closedAfterwards(new AnnotationConfigApplicationContext());
    spring.registerBean(
        DataSourceTransactionManager.class, () -> new DataSourceTransactionManager(pool));
    spring.register(Transactions.class);
    spring.refresh();
    transactions = spring.getBean(Transactions.class);
    transactions.required(() -> transactions.requiresNew(() -> jdbc.execute("select 1")));
  }

  private void timeOut() {
    dep.configure(WITH_DEADLINE);
    try {
      jdbc.update(slowAdd(2, 30));
    } finally {
      dep.configure("deadline = 20s");
    }
  }

  @Test
  void aTimeoutReachesTheApplicationAsSpringsOwnAndRollsBack() throws Exception {
    assertThatThrownBy(
            () ->
                transactions.required(
                    () -> {
                      jdbc.update(add(1, -30));
                      timeOut();
                    }))
        .isInstanceOf(QueryTimeoutException.class);
    assertThat(balances()).isEqualTo("100 100");
  }

  @Test
  void aTimeoutThatIsSwallowedFailsTheCommit() throws Exception {
    Throwable thrown =
        catchThrowable(
            () ->
                transactions.required(
                    () -> {
                      jdbc.update(add(1, -30));
                      assertThatThrownBy(this::timeOut).isInstanceOf(DataAccessException.class);
                    }));
    assertThat(thrown)
        .isInstanceOf(TransactionException.class)
        .hasRootCauseInstanceOf(SQLTransactionRollbackException.class);
    transactions.required(() -> jdbc.update(add(2, 1)));
    assertThat(balances()).isEqualTo("100 101");
  }

  @Test
  void aNestedTransactionThatTimesOutSparesTheOuter() throws Exception {
    transactions.required(
        () -> {
          jdbc.update(add(1, 7));
          assertThatThrownBy(
                  () ->
                      transactions.nested(
                          () -> {
                            jdbc.update(add(1, -30));
                            timeOut();
                          }))
              .isInstanceOf(QueryTimeoutException.class);
          jdbc.update(add(2, 1));
        });
    assertThat(balances()).isEqualTo("107 101");
  }

  @Test
  void aNewTransactionInsideAnotherNeedsNoSecondPlaceAndFailsByItself() throws Exception {
    dep.configure("bulkhead.max-concurrent = 1");
    transactions.required(
        () -> {
          jdbc.update(add(1, 7));
          transactions.requiresNew(() -> jdbc.update(add(2, 1)));
          assertThatThrownBy(() -> transactions.requiresNew(this::timeOut))
              .isInstanceOf(QueryTimeoutException.class);
          assertThat(catchThrowable(() -> assertThat(hasFreePlace(connection)).isFalse())).isNull();
        });
    assertThat(hasFreePlace(connection)).isTrue();
    assertThat(balances()).isEqualTo("107 101");
  }

  @Test
  void aDataSourceThatOnlyWrapsTheDriverAddsNoCall() {
    dep.invoke("resetCounters");
    new JdbcTemplate(
            new DriverManagerDataSource(
                url, "app", database == Database.H2 ? "" : LocalServer.PASSWORD))
        .execute("select 1");
    assertThat(dep.count("Calls")).isEqualTo(2);
  }

  /** Hibernate does not mark its transaction for rollback after a query timeout. */
  @Test
  void hibernateCannotCommitWhatItFlushedBeforeATimeout() throws Exception {
    Configuration configuration = new Configuration().addAnnotatedClass(Account.class);
    configuration.getProperties().put("hibernate.connection.datasource", pool);
    try (SessionFactory factory = configuration.buildSessionFactory()) {
      try (Session session = factory.openSession()) {
        session.beginTransaction();
        session.get(Account.class, 1).n -= 30;
        session.flush();
        dep.configure(WITH_DEADLINE);
        assertThatThrownBy(() -> session.createNativeQuery(slowAdd(2, 30)).executeUpdate())
            .isInstanceOf(javax.persistence.QueryTimeoutException.class);
        assertThatThrownBy(session.getTransaction()::commit)
            .isInstanceOf(PersistenceException.class)
            .hasRootCauseInstanceOf(SQLTransactionRollbackException.class);
      }
      try (Session session = factory.openSession()) {
        session.beginTransaction();
        session.get(Account.class, 2).n += 1;
        dep.invoke("forceOpen");
        session.getTransaction().commit();
      }
    }
    assertThat(balances()).isEqualTo("100 101");
  }
}
