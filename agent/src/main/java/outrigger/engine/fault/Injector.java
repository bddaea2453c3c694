package outrigger.engine.fault;

import org.jspecify.annotations.Nullable;
import outrigger.config.FaultSettings;
import outrigger.config.Policies;
import outrigger.config.schema.FaultKind;
import outrigger.engine.time.Clock;
import outrigger.support.Frames;
import outrigger.support.Marks;

/**
 * Decides which faults one call meets. Each is asked for at the moment when it would act, so a
 * fault that is counted has really happened.
 */
public final class Injector {
  private final Faults faults;
  private final Policies policies;
  private final Chaos.@Nullable Witness witness;
  private final String site;
  private String request = "";
  private boolean excusesHangs;

  Injector(Faults faults, Policies policies) {
    this.faults = faults;
    this.policies = policies;
    witness = faults.chaos.witness();
    site = witness == null ? "" : Frames.ofApplication(new Throwable().getStackTrace());
  }

  /** Takes what is asked of the destination, with no secret in it. */
  public void begin(String asked) {
    describe(asked);
    note(Marks.CALL, "");
  }

  /** The same, for a call that only carries the request of one that has begun. */
  public void describe(String asked) {
    request = asked;
  }

  /** No real call of its kind could hang, so that it has no timeout is no flaw. */
  public void excuseHangs() {
    excusesHangs = true;
  }

  /** The fault of that kind, if it hits now. The caller must then inject it. */
  public @Nullable FaultSettings fire(FaultKind kind) {
    Episode episode = hit(kind, "");
    return episode == null ? null : episode.settings;
  }

  /** Takes the nanoseconds of the application's own timeout, or 0 where it has none. */
  public @Nullable Stall hang(long ownTimeout) {
    note(Marks.SEND, "");
    Episode episode = hit(FaultKind.HANG, detailOfHang(ownTimeout != 0));
    return episode == null ? null : new Stall(this, episode, Clock.NEVER, ownTimeout);
  }

  /** The same, with what is left of that timeout. */
  public @Nullable Stall delay(long ownTimeout) {
    Episode episode = hit(FaultKind.DELAY, "");
    return episode == null ? null : new Stall(this, episode, episode.nextDelay(faults), ownTimeout);
  }

  /**
   * The real call has been answered.
   *
   * @param write null unless doing it again would do it twice, and else as {@link Marks#WRITE}
   */
  public boolean losesReply(@Nullable String write) {
    if (write != null) {
      note(Marks.WRITE, write);
    }
    Episode episode = episodeOf(FaultKind.LOSE_REPLY);
    return episode != null
        && (write != null || !episode.settings.writesOnly)
        && hit(FaultKind.LOSE_REPLY, "") != null;
  }

  /** For a body of that length, or -1. Null where no fault could act on it. */
  public @Nullable Pace pace(long length) {
    Episode cut = episodeOf(FaultKind.CUT);
    long after = cut != null ? cut.settings.cutAfter : witness != null ? Marks.CUT_AFTER : -1;
    long cutAfter = length >= 0 && length <= after ? -1 : after;
    boolean acts = length != 0 && (cutAfter >= 0 || episodeOf(FaultKind.DRIP) != null);
    return acts ? new Pace(this, cutAfter) : null;
  }

  /** Tells the witness, if there is one. */
  public void note(String what, String detail) {
    if (witness != null) {
      witness.saw(new Sighting(faults.destination, request, site, what, detail));
    }
  }

  public long now() {
    return faults.chaos.clock.now();
  }

  /** What is left of a timeout that began then. It is 0 only where there is none. */
  public long leftOf(long timeout, long since) {
    return timeout == 0 ? 0 : Math.max(1, timeout - (now() - since));
  }

  String detailOfHang(boolean hasOwnTimeout) {
    return hasOwnTimeout || excusesHangs || policies.limitsAttempts() ? Marks.LIMITED : "";
  }

  @Nullable Episode hit(FaultKind kind, String detail) {
    Episode episode = episodeOf(kind);
    if (episode == null || !episode.hits(faults)) {
      return null;
    }
    faults.count(kind);
    note(kind.toString(), detail);
    return episode;
  }

  private @Nullable Episode episodeOf(FaultKind kind) {
    for (FaultSettings fault : policies.faults) {
      if (fault.kind == kind) {
        return faults.chaos.episodeOf(fault);
      }
    }
    return null;
  }
}
