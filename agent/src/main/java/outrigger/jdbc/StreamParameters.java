package outrigger.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLXML;
import org.jspecify.annotations.Nullable;
import outrigger.support.Attached;

/**
 * The statements that have had a parameter which can be read only once, and so are never repeated.
 */
final class StreamParameters {
  private final Attached<Boolean> statements = new Attached<>();

  void bound(JdbcPoint point, Object statement, @Nullable Object value) {
    if ((point == JdbcPoint.BIND_STREAM || isStream(value)) && !areIn(statement)) {
      statements.attach(statement, true);
    }
  }

  boolean areIn(Object statement) {
    return statements.get(statement) != null;
  }

  private static boolean isStream(@Nullable Object value) {
    if (value == null || value instanceof String || value instanceof Number) {
      return false;
    }
    return value instanceof InputStream
        || value instanceof Reader
        || value instanceof Blob
        || value instanceof Clob
        || value instanceof SQLXML
        || value.getClass().getName().endsWith("StreamWriter"); // pgjdbc's own kind
  }
}
