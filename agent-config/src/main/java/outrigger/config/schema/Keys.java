package outrigger.config.schema;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static outrigger.config.schema.DurationType.POSITIVE;
import static outrigger.config.schema.DurationType.POSITIVE_OR_OFF;
import static outrigger.config.schema.DurationType.ZERO_OR_MORE;
import static outrigger.config.schema.Protocol.HTTP;
import static outrigger.config.schema.Protocol.JDBC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import outrigger.config.match.MatchPattern;
import outrigger.config.match.SqlPattern;
import outrigger.config.schema.Key.Scope;

/**
 * Every setting, declared once. Parsing, suggestions for typos, the effective settings, the
 * descriptions in JMX and the check of the docs all come from here.
 */
public final class Keys {
  private static final List<Key<?>> ALL = new ArrayList<>();
  private static final List<Key<?>> OUTERMOST = new ArrayList<>();
  private static final Map<String, Key<?>> BY_PATH = new HashMap<>();
  private static final int MILLION = 1_000_000;

  public static final Key<Mode> MODE =
      declare(
          "mode",
          Scope.EVERYWHERE,
          null,
          new ModeType(),
          Mode.ENFORCE,
          "enforce applies the policies; shadow only counts what they would do; off passes calls straight through, uncounted.");
  public static final Key<Integer> MAX_DISCOVERED =
      declare(
          "max-discovered",
          Scope.TOP,
          null,
          new CountType(0, 100_000),
          256,
          "How many destinations without a name are kept.");

  public static final Key<Boolean> PROMETHEUS =
      declare(
          "prometheus",
          Scope.TOP,
          null,
          SwitchType.INSTANCE,
          false,
          "Serves /metrics for Prometheus.");
  public static final Key<Integer> PROMETHEUS_PORT =
      declare(
          "prometheus.port",
          Scope.TOP,
          null,
          new CountType(1, 65_535).orOff(),
          0,
          "The port to listen on. Required in a prometheus block.");
  public static final Key<String> PROMETHEUS_HOST =
      declare(
          "prometheus.host",
          Scope.TOP,
          null,
          new HostType(),
          "127.0.0.1",
          "The address to listen on.");
  public static final Key<Boolean> CHAOS_ENABLED =
      declare(
          "chaos.enabled", Scope.TOP, null, new FlagType(), false, "Allows faults to be injected.");
  public static final Key<Integer> CHAOS_SEED =
      declare(
          "chaos.seed",
          Scope.TOP,
          null,
          new CountType(0, Integer.MAX_VALUE).orOff(-1),
          -1,
          "Makes the faults' random choices the same in each run.");

  public static final Key<List<MatchPattern>> MATCH =
      declare(
          "match",
          Scope.DESTINATION,
          null,
          new ListType<>(new PatternType()),
          Collections.emptyList(),
          "The pattern, or list of patterns, of the calls that belong to this destination.");
  public static final Key<List<String>> METHODS =
      declare(
          "methods",
          Scope.DESTINATION,
          HTTP,
          new ListType<>(new MethodType()),
          Collections.emptyList(),
          "Narrows the match to these HTTP methods.");
  public static final Key<SqlPattern> SQL =
      declare(
          "sql",
          Scope.DESTINATION,
          JDBC,
          new SqlPatternType(),
          SqlPattern.ANY,
          "Narrows the match to statements in which this regular expression is found.");

  public static final Key<Long> DEADLINE =
      policy(
          "deadline",
          POSITIVE_OR_OFF,
          0L,
          "The time for a whole call: every wait, all attempts and the response body.");
  public static final Key<Long> ATTEMPT_TIMEOUT =
      policy(
          "attempt-timeout",
          POSITIVE_OR_OFF,
          0L,
          "The time for one attempt, until its response headers or its result.");
  public static final Key<Long> IDLE_TIMEOUT =
      http("idle-timeout", POSITIVE_OR_OFF, 0L, "The longest silence within a response body.");
  public static final Key<Boolean> VERIFY_LENGTH =
      http(
          "verify-length",
          new FlagType(),
          false,
          "Throws at the end of a body that is shorter than its Content-Length, in clients that would not.");
  public static final Key<Boolean> AT_MOST_ONCE =
      http(
          "at-most-once",
          new FlagType(),
          false,
          "Stops the client library's own resends of POST and PATCH.");
  public static final Key<Long> CANCEL_GRACE =
      declare(
          "cancel-grace",
          Scope.POLICY,
          JDBC,
          ZERO_OR_MORE,
          MILLISECONDS.toNanos(250),
          "How long a cancelled statement may take to end before its connection is cut.");

  public static final Key<Boolean> RETRY =
      policy("retry", SwitchType.INSTANCE, false, "Repeats failed attempts where that is safe.");
  public static final Key<Integer> MAX_ATTEMPTS =
      policy(
          "retry.max-attempts",
          new CountType(1, 1000),
          3,
          "The most attempts for one call, the first included.");
  public static final Key<Long> BACKOFF_INITIAL =
      policy(
          "retry.backoff.initial",
          ZERO_OR_MORE,
          MILLISECONDS.toNanos(100),
          "The longest wait before the first retry. Each wait is random, from zero up to its bound.");
  public static final Key<Double> BACKOFF_MULTIPLIER =
      policy(
          "retry.backoff.multiplier",
          DecimalType.factor(1, 100),
          2.0,
          "What the bound is multiplied by for each further retry.");
  public static final Key<Long> BACKOFF_MAX =
      policy(
          "retry.backoff.max",
          ZERO_OR_MORE,
          SECONDS.toNanos(2),
          "The highest that the bound grows.");
  public static final Key<List<Integer>> RETRY_STATUSES =
      http(
          "retry.statuses",
          new ListType<>(new CountType(400, 599)),
          Arrays.asList(408, 429, 502, 503, 504),
          "The response statuses that are retried.");
  public static final Key<List<String>> RETRY_METHODS =
      http(
          "retry.methods",
          new ListType<>(new MethodType()),
          Arrays.asList("GET", "HEAD", "OPTIONS"),
          "The methods that are safe to send again even if the server may have applied them.");
  public static final Key<Boolean> RETRY_WRITES =
      declare(
          "retry.writes",
          Scope.POLICY,
          JDBC,
          new FlagType(),
          false,
          "Declares that every table is transactional, so that writes are retried on MySQL and MariaDB too.");
  public static final Key<Double> BUDGET_RATIO =
      policy(
          "retry.budget.ratio",
          DecimalType.percent(0, 1000),
          10.0,
          "The retries allowed within the window, as a share of the calls.");
  public static final Key<Integer> BUDGET_RESERVE =
      policy(
          "retry.budget.reserve",
          new CountType(0, MILLION),
          10,
          "The retries allowed within the window on top of that share.");
  public static final Key<Long> BUDGET_WINDOW =
      policy(
          "retry.budget.window",
          POSITIVE,
          SECONDS.toNanos(10),
          "The time over which calls and retries are counted.");

  public static final Key<Boolean> BREAKER =
      policy(
          "breaker", SwitchType.INSTANCE, false, "Refuses calls while the destination is failing.");
  public static final Key<Double> FAILURE_RATE =
      policy(
          "breaker.failure-rate",
          DecimalType.percent(0.01, 100),
          50.0,
          "The share of failed attempts in the window at which the breaker opens.");
  public static final Key<Integer> MIN_CALLS =
      policy(
          "breaker.min-calls",
          new CountType(1, MILLION),
          20,
          "The attempts that the window must hold before a rate counts.");
  public static final Key<Long> BREAKER_WINDOW =
      policy(
          "breaker.window",
          POSITIVE,
          SECONDS.toNanos(10),
          "The time over which the rates are measured.");
  public static final Key<Integer> WINDOW_CALLS =
      policy(
          "breaker.window-calls",
          new CountType(1, MILLION).orOff(),
          0,
          "Measures the rates over this many latest attempts instead.");
  public static final Key<Integer> CONSECUTIVE_FAILURES =
      policy(
          "breaker.consecutive-failures",
          new CountType(1, MILLION).orOff(),
          5,
          "The failed calls in a row at which the breaker opens.");
  public static final Key<Boolean> SLOW_CALL =
      policy(
          "breaker.slow-call",
          SwitchType.INSTANCE,
          false,
          "Also opens the breaker on slow attempts.");
  public static final Key<Long> SLOW_CALL_OVER =
      policy(
          "breaker.slow-call.over",
          POSITIVE_OR_OFF,
          0L,
          "An attempt that takes longer than this is slow. Required in a slow-call block.");
  public static final Key<Double> SLOW_CALL_RATE =
      policy(
          "breaker.slow-call.rate",
          DecimalType.percent(0.01, 100),
          50.0,
          "The share of slow attempts in the window at which the breaker opens.");
  public static final Key<Long> OPEN_FOR =
      policy(
          "breaker.open-for",
          POSITIVE,
          SECONDS.toNanos(30),
          "How long the breaker stays open before it lets probes through.");
  public static final Key<Integer> PROBES =
      policy(
          "breaker.probes",
          new CountType(1, 1000),
          3,
          "The probes that must all succeed for the breaker to close.");

  public static final Key<Boolean> BULKHEAD =
      policy(
          "bulkhead",
          SwitchType.INSTANCE,
          false,
          "Limits the calls that wait on the destination at once.");
  public static final Key<Integer> MAX_CONCURRENT =
      policy(
          "bulkhead.max-concurrent",
          new CountType(1, MILLION),
          25,
          "The number of places in the bulkhead.");
  public static final Key<Long> MAX_WAIT =
      policy("bulkhead.max-wait", ZERO_OR_MORE, 0L, "How long a call may wait for a place.");
  public static final Key<Integer> MAX_QUEUE =
      policy(
          "bulkhead.max-queue",
          new CountType(0, MILLION),
          100,
          "How many calls may wait for a place.");

  public static final FallbackKeys FALLBACK = new FallbackKeys();
  public static final FaultKeys FAULTS = new FaultKeys();

  private Keys() {}

  /** All keys, each policy's own key before those of its block. */
  public static List<Key<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  /** Those that are inside no policy. */
  public static List<Key<?>> outermost() {
    return Collections.unmodifiableList(OUTERMOST);
  }

  public static @Nullable Key<?> find(String path) {
    return BY_PATH.get(path);
  }

  static <T> Key<T> http(String path, ValueType<T> type, T value, String description) {
    return declare(path, Scope.POLICY, HTTP, type, value, description);
  }

  static <T> Key<T> policy(String path, ValueType<T> type, T value, String description) {
    return declare(path, Scope.POLICY, null, type, value, description);
  }

  static <T> Key<T> declare(
      String path,
      Scope scope,
      @Nullable Protocol onlyFor,
      ValueType<T> type,
      T value,
      String description) {
    Key<?> policy = null;
    for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
      policy = BY_PATH.getOrDefault(path.substring(0, dot), policy);
    }
    Key<T> key = new Key<>(path, policy, scope, onlyFor, type, value, description);
    ALL.add(key);
    (policy == null ? OUTERMOST : policy.inner()).add(key);
    BY_PATH.put(path, key);
    return key;
  }
}
