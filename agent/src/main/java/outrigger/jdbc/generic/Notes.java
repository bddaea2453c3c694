package outrigger.jdbc.generic;

import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent has seen of one statement. It keeps nothing of the driver alive. */
final class Notes {
  final WeakReference<Connection> connection;
  final Link link;
  final @Nullable String sql;
  private final List<String> batch = new ArrayList<>();

  Notes(Connection connection, Link link, @Nullable String sql) {
    this.connection = new WeakReference<>(connection);
    this.link = link;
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
