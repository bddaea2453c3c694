package outrigger.management;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Paths;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import outrigger.channel.Desk;
import outrigger.channel.Line;
import outrigger.channel.Order;
import outrigger.config.read.Layer;
import outrigger.engine.fault.Chaos;
import outrigger.engine.fault.Sighting;
import outrigger.support.Chore;
import outrigger.support.DaemonThreads;
import outrigger.support.Log;

/** The agent's end of a chaos command: it takes the orders, and writes the journal. */
public final class Rig extends Chore implements Chaos.Witness {
  private static final long TICK = MILLISECONDS.toNanos(20);
  private static final int TICKS_BETWEEN_SAMPLES = 10;

  /** A program that retries for ever must not fill the disk. */
  private static final int MOST_SIGHTINGS_OF_AN_ORDER = 20_000;

  private static final long TIME_TO_EXIT = SECONDS.toNanos(3);

  private final Control control;
  private final Desk desk;
  private final boolean ownsProcess;
  private final Sampler sampler;
  private final Writer journal;
  private final Queue<Line> unwritten = new ConcurrentLinkedQueue<>();
  private final AtomicInteger sightings = new AtomicInteger();
  private final Thread atExit;
  private volatile int order = -1;
  private @Nullable Layer override;
  private int ticks;

  private Rig(Control control, Desk desk, boolean ownsProcess)
      throws IOException, NoSuchMethodException {
    super("chaos", control.errors);
    this.control = control;
    this.desk = desk;
    this.ownsProcess = ownsProcess;
    sampler = new Sampler(control);
    journal = desk.newJournal();
    atExit = new DaemonThreads("chaos-exit", control.errors).newThread(this::lastWords);
  }

  /** For a JVM that the command has started, which must not outlive it. */
  public static void joinAsStarted(Control control, String folder, Log log)
      throws ReflectiveOperationException {
    try {
      join(control, folder, true);
    } catch (IOException gone) {
      log.line("not starting, because the chaos command that started this JVM has ended");
      System.exit(1);
    }
  }

  /** The first order is in force when this returns. */
  static void join(Control control, String folder, boolean ownsProcess)
      throws IOException, ReflectiveOperationException {
    synchronized (control) {
      if (!control.settings.layers().settings().isChaosEnabled()) {
        throw new IllegalArgumentException(
            "chaos is not enabled in that JVM; attach --chaos enables it");
      }
      if (control.rig != null) {
        throw new IllegalArgumentException("another chaos command is at work on that JVM");
      }
      Rig rig = new Rig(control, new Desk(Paths.get(folder)), ownsProcess);
      rig.follow(rig.desk.order());
      control.rig = rig;
      Runtime.getRuntime().addShutdownHook(rig.atExit);
      rig.start(true);
    }
  }

  @Override
  public void saw(Sighting seen) {
    if (sightings.incrementAndGet() <= MOST_SIGHTINGS_OF_AN_ORDER) {
      unwritten.add(
          new Line(order, seen.what, seen.destination, seen.request, seen.site, seen.detail));
    }
  }

  @Override
  protected synchronized long runOnce() throws ReflectiveOperationException {
    try {
      if (!desk.isHeld()) {
        leave();
        return TICK;
      }
      if (++ticks % TICKS_BETWEEN_SAMPLES == 0) {
        unwritten.addAll(sampler.take(order));
      }
      follow(desk.order());
    } catch (IOException gone) {
      leave();
    }
    return TICK;
  }

  @Override
  protected void finish() throws IOException {
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException exiting) {
      return;
    }
    control.destinations.engine.chaos.watch(null);
    control.settings.replace(override, "", 0);
    control.rig = null;
    journal.close();
    clearAbandonedDesk();
  }

  private void follow(Order next) throws IOException, ReflectiveOperationException {
    if (next.number != order) {
      unwritten.addAll(sampler.take(order));
      String refusal = "";
      try {
        override =
            control.settings.replace(override, next.settings, MILLISECONDS.toNanos(next.millis));
      } catch (IllegalArgumentException e) {
        refusal = String.valueOf(e.getMessage());
      }
      order = next.number;
      sightings.set(0);
      control.destinations.engine.chaos.watch(next.isTrial ? this : null);
      if (next.isTrial) {
        control.destinations.all().stream()
            .filter(each -> !each.admitsAll())
            .forEach(each -> new DestinationBean(each, control).resetBreaker());
      }
      unwritten.add(new Line(order, Line.TAKEN, "", "", "", refusal));
    }
    write();
  }

  private void write() throws IOException {
    for (Line line = unwritten.poll(); line != null; line = unwritten.poll()) {
      journal.write(line + "\n");
    }
    journal.flush();
  }

  /** The command has ended, perhaps by being killed. */
  private void leave() {
    if (ownsProcess) {
      new DaemonThreads("chaos-exit", control.errors).newThread(() -> System.exit(1)).start();
      LockSupport.parkNanos(TIME_TO_EXIT);
      Runtime.getRuntime().halt(1);
    }
    stop();
  }

  private void clearAbandonedDesk() {
    if (!desk.isHeld()) {
      desk.delete();
    }
  }

  private void lastWords() {
    clearAbandonedDesk();
    if (desk.isHeld()) {
      synchronized (this) {
        try {
          unwritten.addAll(sampler.take(order));
          write();
        } catch (IOException | ReflectiveOperationException ignored) {
          // The command has ended just now.
        }
      }
    }
  }
}
