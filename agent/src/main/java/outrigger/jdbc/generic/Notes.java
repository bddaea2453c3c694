package outrigger.jdbc.generic;

import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent has seen of one statement. It keeps nothing of the driver alive. */
final class Notes {
  final WeakReference<Connection> connection;
  final @Nullable String sql;
  private final List<String> batch = new ArrayList<>();

  Notes(Connection connection, @Nullable String sql) {
    this.connection = new WeakReference<>(connection);
    this.sql = sql;
  }

  synchronized void addToBatch(String entry) {
    batch.add(entry);
  }

  /** Empties the batch, as the driver does however it ends. */
  synchronized List<String> takeBatch() {
    List<String> entries = new ArrayList<>(batch);
    batch.clear();
    return entries;
  }
}
