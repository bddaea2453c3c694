package outrigger.management;

/**
 * {@code outrigger:type=Destination,name=NAME}. Setting an attribute is a live override and
 * switches its policy on; reading it gives the value in force.
 */
@Described("One destination of outbound calls: its statistics and its policies.")
public interface DestinationMXBean {
  @Described("Calls begun, rejected ones included.")
  long getCalls();

  @Described("Calls whose last outcome showed the destination to be alive.")
  long getSuccesses();

  @Described("Calls whose last outcome was an I/O error, a timeout or a failing status.")
  long getFailures();

  @Described("Attempts made, the client library's own counted resends included.")
  long getAttempts();

  @Described("Attempts, waits and bodies that the agent ended because their time was up.")
  long getTimeouts();

  @Described("Attempts after the first of their call.")
  long getRetries();

  @Described("Calls that succeeded after a retry.")
  long getRetrySuccesses();

  @Described("Retries that were not made because the budget was spent.")
  long getRetriesDenied();

  @Described("Calls that the breaker refused.")
  long getRejectedByBreaker();

  @Described("Calls that found no place in the bulkhead.")
  long getRejectedByBulkhead();

  @Described("Calls in shadow mode that a timeout would have ended.")
  long getWouldHaveTimedOut();

  @Described("Calls in shadow mode that the breaker or the bulkhead would have refused.")
  long getWouldHaveRejected();

  @Described("Calls that were given the fallback's answer.")
  long getFallbacks();

  @Described("Faults that have been injected.")
  long getFaultsInjected();

  @Described("The same for each kind that has been, such as: hang 3.")
  String[] getFaultsByKind();

  @Described("How often the breaker has opened.")
  long getBreakerOpenings();

  @Described("Calls that somebody is waiting for now.")
  int getInFlight();

  @Described("The age of the oldest call in flight, or 0.")
  long getOldestCallMillis();

  @Described("The places in the bulkhead now, or 0 without one.")
  int getCurrentLimit();

  @Described("CLOSED, OPEN, HALF_OPEN, FORCED_OPEN or FORCED_CLOSED.")
  String getBreakerState();

  @Described("Why the breaker is not closed, or empty.")
  String getBreakerReason();

  @Described("The time that the breaker has been CLOSED.")
  double getSecondsClosed();

  @Described("The time that the breaker has been OPEN.")
  double getSecondsOpen();

  @Described("The time that the breaker has been HALF_OPEN.")
  double getSecondsHalfOpen();

  @Described("The time that the breaker has been FORCED_OPEN.")
  double getSecondsForcedOpen();

  @Described("The time that the breaker has been FORCED_CLOSED.")
  double getSecondsForcedClosed();

  @Described("The percentage of the time for which the breaker has been closed.")
  double getAvailability();

  @Described("The mean time to failure: closed time for each outage, or 0 before the first.")
  double getMttfSeconds();

  @Described("The mean time from an opening until the breaker closed again, or 0 before the first.")
  double getMttrSeconds();

  @Described("The percentage of the last minute's finished calls that failed.")
  double getFailureRate();

  @Described("The median duration of the last minute's finished calls.")
  double getLatencyP50Millis();

  @Described("The 99th percentile of the duration of the last minute's finished calls.")
  double getLatencyP99Millis();

  @Described("The 99.9th percentile of the duration of the last minute's finished calls.")
  double getLatencyP999Millis();

  @Described("Attempts for each admitted call.")
  double getRetryAmplification();

  @Described(key = "mode")
  String getMode();

  void setMode(String mode);

  @Described(key = "deadline", value = "0 is off.")
  long getDeadlineMillis();

  void setDeadlineMillis(long millis);

  @Described(key = "attempt-timeout", value = "0 is off.")
  long getAttemptTimeoutMillis();

  void setAttemptTimeoutMillis(long millis);

  @Described(key = "retry.max-attempts", value = "1 while retry is off.")
  int getMaxAttempts();

  void setMaxAttempts(int attempts);

  @Described(key = "retry.budget.ratio", value = "0 while retry is off.")
  double getRetryBudgetPercent();

  void setRetryBudgetPercent(double percent);

  @Described(key = "breaker.failure-rate", value = "0 while the breaker is off.")
  double getFailureRatePercent();

  void setFailureRatePercent(double percent);

  @Described(key = "breaker.open-for", value = "0 while the breaker is off.")
  long getOpenForMillis();

  void setOpenForMillis(long millis);

  @Described(key = "bulkhead.max-concurrent", value = "0 while the bulkhead is off.")
  int getMaxConcurrent();

  void setMaxConcurrent(int places);

  @Described("Adds a live override. A bad one is refused and changes nothing.")
  void configure(
      @Described("HOCON relative to this destination, such as: deadline = 2s, retry {}")
          String hocon);

  @Described("Refuses every call until resetBreaker. It needs no breaker block.")
  void forceOpen();

  @Described("Lets every call past the breaker until resetBreaker.")
  void forceClosed();

  @Described("Closes the breaker with an empty window, and ends any forced state.")
  void resetBreaker();

  @Described("Sets the counters and times to zero, and forgets the latencies.")
  void resetCounters();

  @Described("Ends calls in flight as a deadline would, with or without a rule, and counts them.")
  int abortCalls(@Described("Younger calls are spared.") long olderThanMillis);
}
