package outrigger.channel;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import outrigger.support.Chore;
import outrigger.support.InternalErrors;
import outrigger.support.Log;

/** Answers the commands in this JVM's mailbox. It opens no port and starts no JMX. */
public final class Attendant extends Chore {
  private static final long IDLE_POLL = MILLISECONDS.toNanos(100);

  /** One command makes several requests in a row. */
  private static final long BUSY_POLL = MILLISECONDS.toNanos(5);

  private static final int BUSY_POLLS = 100;
  private static final long TRY_AGAIN_AFTER = SECONDS.toNanos(10);

  /** Finds the object that a request is for. */
  public interface Directory {
    /**
     * Gives what implements the interface of that name.
     *
     * @throws IllegalArgumentException saying that there is no such thing
     */
    Object find(String type, String name);
  }

  private final Directory directory;
  private final Log log;
  private @Nullable Tenancy tenancy;
  private boolean hasComplained;
  private int busyPolls;

  public Attendant(Directory directory, Log log, InternalErrors errors) {
    super("commands", errors);
    this.directory = directory;
    this.log = log;
  }

  @Override
  protected long runOnce() throws IOException {
    Tenancy held = tenancy != null ? tenancy : begin();
    if (held == null) {
      return TRY_AGAIN_AFTER;
    }
    List<String> names = held.mailbox.names();
    if (names.size() != 1 && !held.isIntact()) {
      finish();
      return BUSY_POLL;
    }
    for (String name : names) {
      if (name.endsWith(Mailbox.REQUEST) && held.isIntact()) {
        answer(held.mailbox, name);
        busyPolls = BUSY_POLLS;
      }
    }
    busyPolls = Math.max(0, busyPolls - 1);
    return busyPolls > 0 ? BUSY_POLL : IDLE_POLL;
  }

  /** The command that has detached the agent needs a moment to take its reply. */
  @Override
  protected void finish() throws IOException {
    Tenancy held = tenancy;
    tenancy = null;
    if (held != null) {
      for (int i = 0; i < BUSY_POLLS && held.mailbox.names().size() > 1; i++) {
        LockSupport.parkNanos(2 * BUSY_POLL);
      }
      held.end();
    }
  }

  private @Nullable Tenancy begin() {
    try {
      tenancy = Tenancy.begin();
    } catch (IOException e) {
      if (!hasComplained) {
        log.line("commands on this process need --jmx, because " + e.getMessage());
      }
      hasComplained = true;
    } catch (IllegalStateException exiting) {
      // The folder would be left behind.
    }
    return tenancy;
  }

  private void answer(Mailbox mailbox, String name) {
    try {
      JsonObject request = mailbox.take(name);
      if (request != null) {
        String id = name.substring(0, name.length() - Mailbox.REQUEST.length());
        mailbox.put(id + Mailbox.REPLY, Messages.answer(request, directory));
      }
    } catch (IOException | JsonParseException | IllegalStateException e) {
      log.line("a command went unanswered: " + e.getClass().getSimpleName());
      mailbox.folder.resolve(name).toFile().delete();
    }
  }
}
