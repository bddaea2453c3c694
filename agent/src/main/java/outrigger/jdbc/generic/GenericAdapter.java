package outrigger.jdbc.generic;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Adapter;
import outrigger.hook.Interception;
import outrigger.hook.Observed;
import outrigger.hook.Services;
import outrigger.hook.Weaving;
import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcPoint;

/**
 * Follows the objects that an unknown driver hands out, and has their classes woven as they are
 * met.
 */
final class GenericAdapter implements Adapter {
  private final GenericDialect dialect = new GenericDialect();
  private final Weaving weaving;
  private final Adapter jdbc;

  GenericAdapter(Services services, Function<Dialect, Adapter> usual) {
    weaving = services.weaving;
    jdbc = usual.apply(dialect);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    if (point == GenericHooks.Point.REGISTER) {
      if (first != null && GenericHooks.isOddlyNamed(first.getClass())) {
        weaving.weave(first.getClass(), GenericHooks.SOURCE);
      }
      return null;
    }
    if (self == null) {
      return null;
    }
    if (point instanceof GenericHooks.Point) {
      return observe((GenericHooks.Point) point, self, first);
    }
    boolean executes = point == JdbcPoint.EXECUTE || point == JdbcPoint.EXECUTE_BATCH;
    if (executes && !(self instanceof Statement)) {
      return null; // a parent class that is shared with something else
    }
    return observe((JdbcPoint) point, self, first, jdbc.intercept(point, self, first, second));
  }

  private @Nullable Interception observe(
      JdbcPoint point, Object self, @Nullable Object first, @Nullable Interception usual) {
    if (point == JdbcPoint.PREPARE) {
      return new Observed(usual, made -> statementMade(self, made, (String) first));
    }
    Link link = usual == null ? null : dialect.links.getIfPresent(self);
    if (usual != null && (point == JdbcPoint.CONNECT || point == JdbcPoint.EXECUTE)) {
      return new Observed(
          usual,
          made -> {
            if (point == JdbcPoint.CONNECT) {
              connectionMade(self, made);
            } else {
              resultMade(self, made);
            }
          });
    }
    if (link == null) {
      return usual;
    }
    switch (point) {
      case SET_AUTO_COMMIT:
        return new Observed(usual, none -> link.autoCommit = Boolean.TRUE.equals(first));
      case CLOSE:
        return new Observed(usual, none -> link.closed = self == link.handle());
      case XA_END:
      case XA_COMMIT:
      case XA_ROLLBACK:
        return new Observed(usual, none -> link.askAutoCommit());
      default:
        return usual;
    }
  }

  private @Nullable Interception observe(
      GenericHooks.Point point, Object self, @Nullable Object first) {
    switch (point) {
      case HANDLE:
      case XA_RESOURCE:
        return new Observed(null, made -> partMade(self, made));
      case CREATE_STATEMENT:
        return new Observed(null, made -> statementMade(self, made, null));
      case RESULT:
        return new Observed(null, made -> resultMade(self, made));
      default:
        Notes notes = dialect.statements.getIfPresent(self);
        if (notes == null) {
          return null;
        }
        return new Observed(
            null,
            none -> {
              if (first instanceof String) {
                notes.addToBatch((String) first);
              } else {
                notes.takeBatch();
              }
            });
    }
  }

  private void connectionMade(Object source, @Nullable Object made) {
    if (made != null && dialect.links.containsKey(made)) {
      weaving.weave(
          made.getClass(),
          made instanceof Connection ? GenericHooks.CONNECTION : GenericHooks.POOLED);
      weaving.announce(source.getClass().getName());
    }
  }

  private void partMade(Object pooled, @Nullable Object made) {
    Link link = dialect.links.getIfPresent(pooled);
    if (link != null && made != null) {
      dialect.links.expungeStaleEntries();
      dialect.links.put(made, link);
      weaving.weave(
          made.getClass(),
          made instanceof Connection ? GenericHooks.CONNECTION : GenericHooks.XA_RESOURCE);
      if (made instanceof Connection) {
        link.handOut((Connection) made);
      }
    }
  }

  /**
   * The outermost call is the last to return, so a wrapper's connection and SQL are what remain.
   */
  private void statementMade(Object connection, @Nullable Object made, @Nullable String sql) {
    if (made instanceof Statement && dialect.links.containsKey(connection)) {
      dialect.statements.expungeStaleEntries();
      dialect.statements.put(made, new Notes((Connection) connection, sql));
      weaving.weave(made.getClass(), GenericHooks.STATEMENT);
    }
  }

  /** Rows of an embedded database are left alone: nothing could end a wait for them. */
  private void resultMade(Object statement, @Nullable Object made) {
    Connection connection =
        made instanceof ResultSet && statement instanceof Statement
            ? dialect.connectionOf((Statement) statement)
            : null;
    Link link = connection == null ? null : dialect.links.getIfPresent(connection);
    if (link != null && !link.embedded) {
      weaving.weave(
          requireNonNull(made).getClass(),
          link.hasPlainSocket() ? GenericHooks.RESULT : GenericHooks.RESULT_BY_ROW);
    }
  }
}
