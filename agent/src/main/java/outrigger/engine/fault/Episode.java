package outrigger.engine.fault;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.WeakHashMap;
import outrigger.config.FaultSettings;

/** One fault, from when it was set until it ends. */
final class Episode {
  final FaultSettings settings;

  private final long endsAt;
  private final int seed;

  /** Weak, since a fault in the defaults may meet any number of destinations. */
  private final Map<Faults, Dice> dice = new WeakHashMap<>();

  private volatile boolean ended;

  /** It is still written, and a mode or an override has put it out of force. Its time runs on. */
  volatile boolean suspended;

  Episode(FaultSettings settings, int seed, long now) {
    this.settings = settings;
    this.seed = seed;
    endsAt = now + settings.lifetime;
  }

  boolean isOn(long now) {
    return !suspended && !isOver(now);
  }

  boolean isOver(long now) {
    return ended || now >= endsAt;
  }

  boolean wasEnded() {
    return ended;
  }

  void end() {
    ended = true;
  }

  /** Whether it hits that destination's next attempt. */
  synchronized boolean hits(Faults of) {
    Dice own = diceOf(of);
    boolean spent = settings.first != 0 && own.hits >= settings.first;
    if (spent || ++own.seen <= settings.skip || own.random.nextDouble() * 100 >= settings.percent) {
      return false;
    }
    own.hits++;
    return true;
  }

  synchronized long nextDelay(Faults of) {
    double offset = (2 * diceOf(of).random.nextDouble() - 1) * settings.jitter;
    return Math.max(0, settings.delay + (long) offset);
  }

  /** Each has its own, so that calls elsewhere and other faults do not change a seeded run. */
  private Dice diceOf(Faults of) {
    long own = ((long) seed << 32) + (settings.owner + settings.kind).hashCode();
    return dice.computeIfAbsent(
        of, unseen -> new Dice(seed < 0 ? new SplittableRandom() : new SplittableRandom(own)));
  }

  private static final class Dice {
    final SplittableRandom random;
    long seen;
    long hits;

    Dice(SplittableRandom random) {
      this.random = random;
    }
  }
}
