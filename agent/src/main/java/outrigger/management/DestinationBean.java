package outrigger.management;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import outrigger.config.BreakerSettings;
import outrigger.config.BulkheadSettings;
import outrigger.config.OverrideList;
import outrigger.config.RetrySettings;
import outrigger.config.schema.DurationType;
import outrigger.config.schema.FaultKind;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;
import outrigger.engine.Destination;
import outrigger.engine.breaker.BreakerState;
import outrigger.engine.breaker.History;
import outrigger.engine.stats.Counter;
import outrigger.engine.stats.Stats;

/** One destination's MBean. */
final class DestinationBean implements DestinationMXBean {
  private final Destination destination;
  private final Stats stats;
  private final Control control;

  DestinationBean(Destination destination, Control control) {
    this.destination = destination;
    this.control = control;
    stats = destination.stats();
  }

  @Override
  public long getCalls() {
    return stats.get(Counter.CALLS);
  }

  @Override
  public long getSuccesses() {
    return destination.successes();
  }

  @Override
  public long getFailures() {
    return stats.get(Counter.FAILURES);
  }

  @Override
  public long getAttempts() {
    return stats.get(Counter.ATTEMPTS);
  }

  @Override
  public long getTimeouts() {
    return stats.get(Counter.TIMEOUTS);
  }

  @Override
  public long getRetries() {
    return stats.get(Counter.RETRIES);
  }

  @Override
  public long getRetrySuccesses() {
    return stats.get(Counter.RETRY_SUCCESSES);
  }

  @Override
  public long getRetriesDenied() {
    return stats.get(Counter.RETRIES_DENIED);
  }

  @Override
  public long getRejectedByBreaker() {
    return stats.get(Counter.REJECTED_BY_BREAKER);
  }

  @Override
  public long getRejectedByBulkhead() {
    return stats.get(Counter.REJECTED_BY_BULKHEAD);
  }

  @Override
  public long getWouldHaveTimedOut() {
    return stats.get(Counter.WOULD_HAVE_TIMED_OUT);
  }

  @Override
  public long getFallbacks() {
    return stats.get(Counter.FALLBACKS);
  }

  @Override
  public long getFaultsInjected() {
    return destination.faults.total();
  }

  @Override
  public String[] getFaultsByKind() {
    List<String> counts = new ArrayList<>();
    for (Map.Entry<FaultKind, Long> each : destination.faults.byKind().entrySet()) {
      counts.add(each.getKey() + " " + each.getValue());
    }
    return counts.toArray(new String[0]);
  }

  @Override
  public long getWouldHaveRejected() {
    return stats.get(Counter.WOULD_HAVE_REJECTED);
  }

  @Override
  public long getBreakerOpenings() {
    return destination.breaker().openings();
  }

  @Override
  public int getInFlight() {
    return destination.inFlight();
  }

  @Override
  public long getOldestCallMillis() {
    return NANOSECONDS.toMillis(destination.oldestCallAge());
  }

  @Override
  public int getCurrentLimit() {
    return getMaxConcurrent();
  }

  @Override
  public String getBreakerState() {
    return destination.breakerState().name();
  }

  @Override
  public String getBreakerReason() {
    return destination.breaker().reason();
  }

  @Override
  public double getSecondsClosed() {
    return secondsIn(BreakerState.CLOSED);
  }

  @Override
  public double getSecondsOpen() {
    return secondsIn(BreakerState.OPEN);
  }

  @Override
  public double getSecondsHalfOpen() {
    return secondsIn(BreakerState.HALF_OPEN);
  }

  @Override
  public double getSecondsForcedOpen() {
    return secondsIn(BreakerState.FORCED_OPEN);
  }

  @Override
  public double getSecondsForcedClosed() {
    return secondsIn(BreakerState.FORCED_CLOSED);
  }

  @Override
  public double getAvailability() {
    return history().availabilityPercent(destination.now());
  }

  @Override
  public double getMttfSeconds() {
    return seconds(history().meanTimeToFailure(destination.now()));
  }

  @Override
  public double getMttrSeconds() {
    return seconds(history().meanTimeToRecovery());
  }

  @Override
  public double getFailureRate() {
    return stats.failurePercent();
  }

  @Override
  public double getLatencyP50Millis() {
    return stats.latencyMillis(50);
  }

  @Override
  public double getLatencyP99Millis() {
    return stats.latencyMillis(99);
  }

  @Override
  public double getLatencyP999Millis() {
    return stats.latencyMillis(99.9);
  }

  @Override
  public double getRetryAmplification() {
    return stats.retryAmplification();
  }

  @Override
  public String getMode() {
    return destination.policies().mode.toString();
  }

  @Override
  public void setMode(String mode) {
    set(Keys.MODE, mode);
  }

  @Override
  public long getDeadlineMillis() {
    return NANOSECONDS.toMillis(destination.policies().deadline);
  }

  @Override
  public void setDeadlineMillis(long millis) {
    set(Keys.DEADLINE, millis == 0 ? "off" : millis + "ms");
  }

  @Override
  public long getAttemptTimeoutMillis() {
    return NANOSECONDS.toMillis(destination.policies().attemptTimeout);
  }

  @Override
  public void setAttemptTimeoutMillis(long millis) {
    set(Keys.ATTEMPT_TIMEOUT, millis == 0 ? "off" : millis + "ms");
  }

  @Override
  public int getMaxAttempts() {
    RetrySettings retry = destination.policies().retry;
    return retry == null ? 1 : retry.maxAttempts;
  }

  @Override
  public void setMaxAttempts(int attempts) {
    set(Keys.MAX_ATTEMPTS, String.valueOf(attempts));
  }

  @Override
  public double getRetryBudgetPercent() {
    RetrySettings retry = destination.policies().retry;
    return retry == null ? 0 : retry.budgetPercent;
  }

  @Override
  public void setRetryBudgetPercent(double percent) {
    set(Keys.BUDGET_RATIO, percent + "%");
  }

  @Override
  public double getFailureRatePercent() {
    BreakerSettings breaker = destination.policies().breaker;
    return breaker == null ? 0 : breaker.failurePercent;
  }

  @Override
  public void setFailureRatePercent(double percent) {
    set(Keys.FAILURE_RATE, percent + "%");
  }

  @Override
  public long getOpenForMillis() {
    BreakerSettings breaker = destination.policies().breaker;
    return breaker == null ? 0 : NANOSECONDS.toMillis(breaker.openFor);
  }

  @Override
  public void setOpenForMillis(long millis) {
    set(Keys.OPEN_FOR, millis + "ms");
  }

  @Override
  public int getMaxConcurrent() {
    BulkheadSettings bulkhead = destination.policies().bulkhead;
    return bulkhead == null ? 0 : bulkhead.maxConcurrent;
  }

  @Override
  public void setMaxConcurrent(int places) {
    set(Keys.MAX_CONCURRENT, String.valueOf(places));
  }

  @Override
  public void configure(String hocon) {
    control.settings.override(destination.name(), hocon, OverrideList.LASTING);
  }

  @Override
  public void forceOpen() {
    destination.breaker().forceOpen();
  }

  @Override
  public void forceClosed() {
    destination.breaker().forceClosed();
  }

  @Override
  public void resetBreaker() {
    destination.breaker().reset();
  }

  @Override
  public void resetCounters() {
    destination.resetCounters();
  }

  @Override
  public int abortCalls(long olderThanMillis) {
    return destination.abortCalls(DurationType.read(olderThanMillis + "ms", true));
  }

  private History history() {
    return destination.breaker().history();
  }

  private double secondsIn(BreakerState state) {
    return seconds(history().timeIn(state, destination.now()));
  }

  private static double seconds(long nanos) {
    return NANOSECONDS.toMillis(nanos) / 1000.0;
  }

  private void set(Key<?> key, String text) {
    control.settings.set(destination.name(), key, text);
  }
}
