package outrigger.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import outrigger.config.Policies;
import outrigger.config.match.JdbcUrl;
import outrigger.engine.Abortable;
import outrigger.engine.Admission;
import outrigger.engine.Call;
import outrigger.engine.Destination;
import outrigger.engine.Outcome;
import outrigger.engine.Step;
import outrigger.engine.fault.Injector;
import outrigger.hook.Interception;
import outrigger.hook.Refusal;
import outrigger.net.Abandoned;
import outrigger.net.Waits;
import outrigger.net.Wire;
import outrigger.support.Causes;

/** One call that opens a connection. A login ignores interrupts, so its socket is cut. */
final class Connect implements Interception, Abortable {
  final JdbcAdapter adapter;

  private final Call call = new Call(this);
  private final Thread thread = Thread.currentThread();
  private final @Nullable Object source;
  private final @Nullable String url;
  private final @Nullable PoolScope pool;

  /** False where the agent only needs to see what it makes. */
  private boolean guarded;

  private boolean timed;
  private boolean wraps;
  private volatile Wire wire = Wire.ofDriver(this, false);
  private volatile @Nullable Nudge nudge;
  private @Nullable Injector injector;
  private @Nullable ConnectFaults faults;

  Connect(
      JdbcAdapter adapter,
      @Nullable Object source,
      @Nullable String url,
      @Nullable PoolScope pool) {
    this.adapter = adapter;
    this.source = source;
    this.url = url;
    this.pool = pool;
  }

  @Override
  public void enter() throws Refusal {
    if (pool != null) {
      pool.refuseIfLate();
    }
    Destination destination =
        url == null ? null : new Routing(adapter.services.destinations, new JdbcUrl(url)).usual();
    Policies policies = Routing.policiesOf(destination);
    if (destination == null || policies == null) {
      wire.openAndLend();
      return;
    }
    guarded = true;
    injector = destination.faults.injector(policies);
    if (injector != null) {
      injector.begin(request());
    }
    timed = policies.limitsAttempts();
    wire = Wire.ofDriver(this, timed);
    // A pool whose connects are refused keeps its borrowers waiting, and is slow to recover.
    Admission admission = pool == null ? Admission.REQUIRED : Admission.UNREFUSED;
    proceed(call.start(destination, policies, admission, PoolScope.deadlineOf(pool)), null);
  }

  @Override
  public Object exit(@Nullable Object returned, @Nullable Throwable thrown)
      throws Refusal, ReflectiveOperationException {
    SQLException injected =
        returned != null && guarded && faults != null ? faults.meetIfUnmet() : null;
    if (injected == null) {
      return end(returned, thrown, false);
    }
    Session.closeQuietly(returned);
    if (end(null, injected, true) == Then.PROCEED) {
      throw new Refusal(injected);
    }
    return Then.REPEAT;
  }

  private Then end(@Nullable Object returned, @Nullable Throwable thrown, boolean injected)
      throws Refusal, ReflectiveOperationException {
    if (returned != null && !wraps && !wire.isCut()) {
      adopt(returned);
    }
    wire.leave();
    if (!guarded) {
      return deliver(thrown);
    }
    Step step;
    // An embedded database has no socket to cut, so what it gives late is still good.
    if (stopAlarm() && (injected || wire.usedNetwork())) {
      wire.run();
      Session.closeQuietly(returned);
      step =
          call.attemptTimedOut(call.wasHurried() ? Outcome.EXCUSED_FAILURE : Outcome.FAILURE, true);
    } else {
      step = judge(returned, thrown);
    }
    if (step == Step.WAIT) {
      wire = Wire.ofDriver(this, timed);
    }
    return proceed(step, thrown);
  }

  /** Lets a connect that this one has led to count in its place, if this one only wraps that. */
  boolean stepsAsideFor(@Nullable Object inner) {
    if (!wraps && adapter.dialect.turnsOutToWrap(source, inner) && !wire.isCut()) {
      wraps = true;
      if (guarded) {
        guarded = false;
        stopAlarm();
        call.attemptEnded(Outcome.CANCELLED);
      }
    }
    return wraps;
  }

  @Override
  public Runnable expire() {
    Wire late = wire;
    Runnable cut = late.expire();
    Nudge waker = new Nudge(thread, adapter.threads(), late::usedNetwork);
    nudge = waker;
    return () -> {
      cut.run();
      waker.run();
    };
  }

  @Override
  public Thread caller() {
    return thread;
  }

  @Override
  public String request() {
    return "connect";
  }

  @Override
  public String phase() {
    return "connecting";
  }

  @Override
  public void abandon() {
    wire.leave();
    if (guarded) {
      stopAlarm();
      call.abandon();
    }
  }

  private void adopt(Object made) throws ReflectiveOperationException {
    Object key = adapter.dialect.connected(source, made, url, wire.socket());
    String ofSession = key == null ? null : adapter.dialect.urlOfAdopted(key, url);
    Session session =
        key == null || ofSession == null ? null : adapter.sessions.add(key, ofSession);
    // A proxy over several hosts is no way in: the dialect reads the connection behind it.
    if (session != null && made instanceof Connection && adapter.dialect.isOwn((Connection) made)) {
      session.reachedThrough((Connection) made);
    }
  }

  private boolean stopAlarm() {
    boolean rang = call.stopAlarm();
    Nudge waker = nudge;
    if (waker != null) {
      waker.fence();
    }
    return rang;
  }

  private Step judge(@Nullable Object returned, @Nullable Throwable thrown) {
    if (thrown == null) {
      return call.attemptEnded(returned == null ? Outcome.CANCELLED : Outcome.SUCCESS);
    }
    if (wire.isCut() && wire.usedNetwork()) {
      return call.attemptEnded(Outcome.CANCELLED); // by the deadline of a call around this one
    }
    Diagnosis diagnosis = Diagnosis.of(thrown, adapter.dialect);
    return diagnosis == Diagnosis.REFUSED
        ? call.attemptEndedRepeatably(diagnosis.outcome, 0)
        : call.attemptEnded(diagnosis.outcome);
  }

  private Then proceed(Step next, @Nullable Throwable thrown) throws Refusal {
    Step step = Waits.await(call, next);
    if (step == Step.FAIL) {
      throw new Refusal(Causes.replacing(thrown, SqlErrors.noConnection(call.explain())));
    }
    if (step == Step.DELIVER) {
      return deliver(thrown);
    }
    if (injector != null) {
      faults = new ConnectFaults(injector, wire);
      wire.obstruct(faults);
    }
    wire.openAndLend();
    return Then.REPEAT;
  }

  private static Then deliver(@Nullable Throwable thrown) throws Refusal {
    if (thrown instanceof Abandoned) {
      throw new Refusal(
          SqlErrors.noConnection("outrigger: the call around this connect was aborted"));
    }
    return Then.PROCEED;
  }
}
