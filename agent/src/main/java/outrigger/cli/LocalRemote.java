package outrigger.cli;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Courier;
import outrigger.channel.Mailbox;
import outrigger.management.AgentMXBean;
import outrigger.management.DestinationMXBean;
import outrigger.management.OwnerCommands;

/** An agent on this machine, reached through its mailbox. */
final class LocalRemote implements Remote {
  /** An agent opens its mailbox a moment after its JVM has started. */
  private static final long OPENING = SECONDS.toNanos(2);

  private static final long POLL_MILLIS = 20;

  private final Jvm jvm;
  private final Courier courier;

  private LocalRemote(Jvm jvm, Mailbox mailbox) {
    this.jvm = jvm;
    courier = new Courier(mailbox);
  }

  static LocalRemote of(Jvm jvm) throws IOException, InterruptedException {
    jvm.requireOwnJvm();
    LocalRemote found = await(jvm, OPENING);
    if (found == null) {
      throw new Failure(
          "the JVM " + jvm.pid + " has no agent that answers; attach " + jvm.pid + " adds one");
    }
    return found;
  }

  /** Gives null if no agent shows within so many nanoseconds. */
  static @Nullable LocalRemote await(Jvm jvm, long patience) throws InterruptedException {
    long end = System.nanoTime() + patience;
    Mailbox mailbox = jvm.mailbox();
    while (mailbox == null && end - System.nanoTime() > 0) {
      Thread.sleep(POLL_MILLIS);
      mailbox = jvm.mailbox();
    }
    return mailbox == null ? null : new LocalRemote(jvm, mailbox);
  }

  @Override
  public AgentMXBean agent() {
    return courier.proxy(AgentMXBean.class, "");
  }

  @Override
  public DestinationMXBean destination(String name) {
    return courier.proxy(DestinationMXBean.class, name);
  }

  OwnerCommands owner() {
    return courier.proxy(OwnerCommands.class, "");
  }

  @Override
  public void awaitGone() throws InterruptedException {
    long end = System.nanoTime() + OPENING;
    while (jvm.mailbox() != null && end - System.nanoTime() > 0) {
      Thread.sleep(POLL_MILLIS);
    }
  }
}
