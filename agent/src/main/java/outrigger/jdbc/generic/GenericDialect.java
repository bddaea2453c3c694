package outrigger.jdbc.generic;

import static java.util.Objects.requireNonNull;

import java.net.Socket;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.CommonDataSource;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.JdbcUrl;
import outrigger.hook.Weaving;
import outrigger.jdbc.DataSourceUrls;
import outrigger.jdbc.Dialect;
import outrigger.jdbc.JdbcPoint;
import outrigger.jdbc.Probe;
import outrigger.jdbc.Syntax;
import outrigger.jdbc.Trait;
import outrigger.support.Attached;

/**
 * A driver of which only JDBC is known. Nothing is assumed in its favour, and nothing is retried.
 */
final class GenericDialect extends Dialect {
  /** Connections, pooled connections and XA resources. */
  final Attached<Link> links = new Attached<>();

  final Vendors vendors = new Vendors();
  final Attached<Notes> statements = new Attached<>();

  /**
   * Whether a class of drivers or data sources has been seen to hand on the connections of another.
   */
  private final ClassValue<AtomicBoolean> wrappers =
      new ClassValue<AtomicBoolean>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  /** The URLs that data sources did not tell before their first connect. */
  private final Attached<String> learnedUrls = new Attached<>();

  GenericDialect() {
    super(
        Syntax.OTHER,
        Trait.COMMITS_UNASKED,
        Trait.CANCEL_MAY_DISCONNECT,
        Trait.HIDDEN_FETCHES,
        Trait.DETACHES_BRANCHES);
  }

  @Override
  protected @Nullable String urlOfConnect(@Nullable Object source, @Nullable Object first) {
    if (source == null || wrappers.get(source.getClass()).get()) {
      return null;
    }
    if (source instanceof Driver && first instanceof String && JdbcUrl.isOne((String) first)) {
      return accepts((Driver) source, (String) first) ? (String) first : null;
    }
    String url = followsEveryConnect(source) ? DataSourceUrls.ofDriver(source) : null;
    return url != null ? url : learnedUrls.get(source);
  }

  @Override
  protected boolean followsEveryConnect(@Nullable Object source) {
    return source instanceof CommonDataSource && !wrappers.get(source.getClass()).get();
  }

  @Override
  protected boolean turnsOutToWrap(@Nullable Object source, @Nullable Object inner) {
    // A vendor's data source may go through its driver, and its driver through a parent class.
    if (source == null
        || (inner != null
            && Vendors.isSame(source, inner)
            && GenericHooks.isGeneric(inner.getClass()))) {
      return false;
    }
    wrappers.get(source.getClass()).set(true);
    return true;
  }

  @Override
  protected @Nullable Object connected(
      @Nullable Object source, Object made, @Nullable String url, @Nullable Socket socket) {
    Object from = requireNonNull(source);
    // An application's own connection is not touched: it may be one that connects at its first use.
    boolean ownWork =
        socket != null
            || from instanceof Driver
            || (Vendors.isSame(from, made) && vendors.hasDriver(made.getClass()));
    if (!ownWork
        || (made instanceof Connection && Probe.sessionBeneath((Connection) made) != null)) {
      wrappers.get(from.getClass()).set(true); // a pool, most likely
      return null;
    }
    String known = url != null ? url : learnUrl(from, made);
    if (known == null) {
      return null;
    }
    Link link = new Link(known, socket, socket == null);
    links.replace(made, link);
    if (made instanceof Connection) {
      link.handOut((Connection) made);
    }
    return link;
  }

  @Override
  protected String urlOfAdopted(Object session, @Nullable String ofConnect) {
    return ((Link) session).url;
  }

  @Override
  protected @Nullable String urlOf(Connection connection) {
    Link link = links.get(connection);
    return link == null ? null : link.url;
  }

  @Override
  protected @Nullable Connection connectionOf(Statement statement) {
    Notes notes = statements.get(statement);
    return notes == null ? null : notes.connection.get();
  }

  @Override
  protected @Nullable Object sessionOf(Connection connection) {
    return links.get(connection);
  }

  @Override
  protected @Nullable Connection connectionOfPart(JdbcPoint point, Object woven) {
    if (woven instanceof ResultSet) {
      Statement statement = statementOfPart(woven);
      return statement == null ? null : connectionOf(statement);
    }
    Link link = links.get(woven);
    return link == null ? null : link.handle();
  }

  @Override
  protected @Nullable Object sessionOfPart(JdbcPoint point, Object woven) {
    return links.get(woven);
  }

  @Override
  protected @Nullable Statement statementOfPart(Object woven) {
    try {
      return woven instanceof ResultSet ? ((ResultSet) woven).getStatement() : (Statement) woven;
    } catch (SQLException closed) {
      return null;
    }
  }

  @Override
  protected @Nullable String sqlOf(PreparedStatement statement) {
    Notes notes = statements.get(statement);
    return notes == null ? null : notes.sql;
  }

  @Override
  protected List<String> entriesOf(Statement statement) {
    Notes notes = statements.get(statement);
    return notes == null ? Collections.emptyList() : notes.takeBatch();
  }

  @Override
  protected boolean isClosed(Connection connection, Object session) {
    return ((Link) session).closed;
  }

  @Override
  protected boolean isAutoCommit(Connection connection, Object session) {
    return ((Link) session).autoCommit;
  }

  @Override
  protected boolean isEmbedded(Object session) {
    return ((Link) session).embedded;
  }

  @Override
  protected @Nullable Socket socketOf(Connection connection, Object session) {
    return ((Link) session).socket();
  }

  @Override
  protected void executed(Object session) {
    ((Link) session).user = Thread.currentThread().getId();
  }

  /** A thread of the driver's own may wait on an idle connection for as long as it likes. */
  @Override
  protected boolean isStreaming(Connection connection, Object session) {
    return ((Link) session).user == Thread.currentThread().getId()
        && ((Link) session).hasPlainSocket();
  }

  @Override
  protected void reconnecting(Object session, Socket socket) {
    ((Link) session).replaceSocketIfClosed(socket);
  }

  @Override
  protected boolean cutsByAbort(Object session) {
    return !isEmbedded(session);
  }

  @Override
  protected boolean cancel(Connection connection, Object session, @Nullable Statement statement)
      throws SQLException {
    try {
      if (statement != null) {
        statement.cancel();
      }
      return statement == null;
    } catch (SQLFeatureNotSupportedException unsupported) {
      return true;
    } catch (RuntimeException e) {
      throw new SQLException(e); // the connection was cut beneath it
    }
  }

  /** A driver may report a cancel although the statement had just been applied. */
  @Override
  protected boolean provesUndone(Throwable thrown) {
    return false;
  }

  void registered(Class<?> driver, Weaving weaving) {
    vendors.registered(driver);
    if (GenericHooks.isOddlyNamed(driver)) {
      weaving.weave(driver, GenericHooks.SOURCE);
    }
  }

  /** Takes on a connection whose connect was not seen. */
  @Nullable Link adopt(Connection connection) {
    String url = learnUrl(connection, connection);
    if (url == null) {
      return null;
    }
    // A URL may name its server in a parameter or by an alias.
    Link link =
        new Link(url, null, url.startsWith("jdbc:hsqldb:") || url.startsWith("jdbc:derby:"));
    link.handOut(connection);
    return links.attach(connection, link);
  }

  private @Nullable String learnUrl(Object source, Object made) {
    try {
      String url =
          made instanceof Connection
              ? urlStartingWith("jdbc:", ((Connection) made).getMetaData().getURL())
              : null;
      if (url != null) {
        learnedUrls.replace(source, url);
      }
      return url;
    } catch (SQLException | RuntimeException e) {
      return null;
    }
  }

  private static boolean accepts(Driver driver, String url) {
    try {
      return driver.acceptsURL(url);
    } catch (SQLException | RuntimeException e) {
      return false; // its connect will say what is wrong
    }
  }
}
