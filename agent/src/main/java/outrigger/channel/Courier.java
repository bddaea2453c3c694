package outrigger.channel;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** The command line's end of a mailbox. */
public final class Courier {
  private static final long POLL = MILLISECONDS.toNanos(2);
  private static final long PATIENCE_SECONDS = 30;

  private final Mailbox mailbox;

  public Courier(Mailbox mailbox) {
    this.mailbox = mailbox;
  }

  /**
   * Its methods throw {@link IllegalArgumentException} for what the agent refuses, and {@link
   * UncheckedIOException} where it cannot be reached.
   */
  public <T> T proxy(Class<T> type, String name) {
    InvocationHandler handler =
        (proxy, method, given) -> {
          Object[] arguments = given == null ? new Object[0] : given;
          try {
            return Messages.result(send(Messages.request(type, name, method, arguments)), method);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private JsonObject send(JsonObject request) throws IOException {
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
    requireOwnMailbox(id);
    Path sent = mailbox.folder.resolve(id + Mailbox.REQUEST);
    sent.toFile().deleteOnExit(); // else a JVM that is paused would obey it long after Ctrl-C
    mailbox.put(id + Mailbox.REQUEST, request);
    long end = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
    while (end - System.nanoTime() > 0) {
      boolean attended = mailbox.isAttended();
      JsonObject reply = mailbox.take(id + Mailbox.REPLY);
      if (reply != null) {
        return reply;
      }
      if (!attended) {
        throw new IOException("the process or its agent has ended");
      }
      LockSupport.parkNanos(POLL);
    }
    throw new IOException(
        Files.deleteIfExists(sent)
            ? "no answer in " + PATIENCE_SECONDS + " s, and nothing was done; is the JVM paused?"
            : "no answer in " + PATIENCE_SECONDS + " s; the command may yet take effect");
  }

  /** Root can enter any folder, and could be led astray by whoever made it. */
  private void requireOwnMailbox(String id) throws IOException {
    Path probe = Files.createFile(mailbox.folder.resolve(id));
    UserPrincipal user = Files.getOwner(probe, NOFOLLOW_LINKS);
    Files.delete(probe);
    if (!user.equals(mailbox.owner())) {
      throw new IOException("the agent belongs to the user " + mailbox.owner().getName());
    }
  }
}
