package outrigger.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import outrigger.support.FieldPath;
import outrigger.support.NamedField;

/** A driver whose fields are known. Each is given as a {@link FieldPath} reads it. */
public abstract class KnownDialect extends Dialect {
  private final Fields fields;

  protected KnownDialect(Fields fields, Syntax syntax, Trait... traits) {
    super(syntax, traits);
    this.fields = fields;
  }

  @Override
  protected @Nullable Connection connectionOf(Statement statement) throws IllegalAccessException {
    return (Connection) fields.connection.read(statement);
  }

  @Override
  protected @Nullable Object sessionOf(Connection connection) throws IllegalAccessException {
    return fields.session.read(connection);
  }

  @Override
  protected final @Nullable String sqlOf(PreparedStatement statement)
      throws IllegalAccessException {
    Object sql = fields.sql.read(statement);
    return sql == null ? null : sql.toString();
  }

  @Override
  protected List<String> entriesOf(Statement statement) throws IllegalAccessException {
    Object batch = fields.batch.read(statement);
    Collection<?> entries =
        batch instanceof Object[] ? Arrays.asList((Object[]) batch) : (Collection<?>) batch;
    List<String> texts = new ArrayList<>();
    if (entries != null) {
      entries.stream().filter(Objects::nonNull).forEach(entry -> texts.add(entry.toString()));
    }
    return texts;
  }

  @Override
  protected @Nullable Connection connectionOfPart(JdbcPoint point, Object woven)
      throws IllegalAccessException {
    return point.isXa() ? (Connection) fields.connectionOfXa.read(woven) : null;
  }

  @Override
  protected boolean isClosed(Connection connection, Object session)
      throws ReflectiveOperationException, SQLException {
    return connection.isClosed();
  }

  /** Where a driver keeps what every dialect needs. */
  protected static final class Fields {
    final NamedField connection;
    final NamedField session;
    final FieldPath sql;
    final FieldPath batch;
    final FieldPath connectionOfXa;

    /**
     * Takes the fields of a statement, a connection, a prepared statement, a statement and an XA
     * resource.
     */
    public Fields(
        String connection, String session, String sql, String batch, String connectionOfXa) {
      this.connection = new NamedField(connection.split("\\|", -1));
      this.session = new NamedField(session.split("\\|", -1));
      this.sql = new FieldPath(sql);
      this.batch = new FieldPath(batch);
      this.connectionOfXa = new FieldPath(connectionOfXa);
    }
  }
}
