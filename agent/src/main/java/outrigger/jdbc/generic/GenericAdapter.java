package outrigger.jdbc.generic;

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
import outrigger.jdbc.Probe;

/**
 * Follows the objects that an unknown driver hands out, and has their classes woven as they are
 * met.
 */
final class GenericAdapter implements Adapter {
  private final GenericDialect dialect = new GenericDialect();
  private final Weaving weaving;
  private final Adapter jdbc;
  private volatile @Nullable Latecomers latecomers;

  GenericAdapter(Services services, Function<Dialect, Adapter> usual) {
    weaving = services.weaving;
    jdbc = usual.apply(dialect);
  }

  @Override
  public @Nullable Interception intercept(
      Enum<?> point, @Nullable Object self, @Nullable Object first, @Nullable Object second)
      throws Exception {
    if (point == GenericHooks.Point.REGISTER) {
      if (first != null) {
        dialect.registered(first.getClass(), weaving);
      }
      return null;
    }
    if (self == null) {
      return null;
    }
    Latecomers late = latecomers;
    if (late != null
        && point != JdbcPoint.PROBE
        && point != JdbcPoint.CLOSE
        && point != JdbcPoint.ABORT
        && Probe.isOutsideDrivers()) {
      late.meet(self);
    }
    if (point instanceof GenericHooks.Point) {
      return observe((GenericHooks.Point) point, self, first);
    }
    boolean executes = point == JdbcPoint.EXECUTE || point == JdbcPoint.EXECUTE_BATCH;
    if (executes && dialect.statements.get(self) == null) {
      return null; // it is not one that a known connection made
    }
    return observe((JdbcPoint) point, self, first, jdbc.intercept(point, self, first, second));
  }

  @Override
  public void attaching(Class<?>[] loaded) {
    latecomers = new Latecomers(dialect, weaving, loaded);
  }

  @Override
  public void detaching() throws Exception {
    jdbc.detaching();
  }

  private @Nullable Interception observe(
      JdbcPoint point, Object self, @Nullable Object first, @Nullable Interception usual) {
    if (point == JdbcPoint.PREPARE) {
      return new Observed(usual, made -> statementMade(self, made, (String) first));
    }
    if (usual != null && point == JdbcPoint.CONNECT) {
      return new Observed(usual, made -> connectionMade(self, made));
    }
    if (usual != null && point == JdbcPoint.EXECUTE) {
      return followingResult(self, usual);
    }
    Link link = usual == null ? null : dialect.links.get(self);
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
        return followingResult(self, null);
      default:
        Notes notes = dialect.statements.get(self);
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
    if (made != null && dialect.links.get(made) != null) {
      weaving.weave(
          made.getClass(),
          made instanceof Connection ? GenericHooks.CONNECTION : GenericHooks.POOLED);
      weaving.announce(source.getClass().getName());
    }
  }

  private void partMade(Object pooled, @Nullable Object made) {
    Link link = dialect.links.get(pooled);
    if (link != null && made != null) {
      dialect.links.replace(made, link);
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
    Link link = dialect.links.get(connection);
    if (made instanceof Statement && link != null) {
      dialect.statements.replace(made, new Notes((Connection) connection, link, sql));
      weaving.weave(made.getClass(), GenericHooks.STATEMENT);
    }
  }

  /** Rows of an embedded database are left alone: nothing could end a wait for them. */
  private @Nullable Interception followingResult(Object statement, @Nullable Interception usual) {
    Notes notes = dialect.statements.get(statement);
    if (notes == null || notes.link.embedded) {
      return usual;
    }
    String role = notes.link.hasPlainSocket() ? GenericHooks.RESULT : GenericHooks.RESULT_BY_ROW;
    return new Observed(
        usual,
        made -> {
          if (made instanceof ResultSet) {
            weaving.weave(made.getClass(), role);
          }
        });
  }
}
