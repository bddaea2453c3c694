package outrigger.benchmarks;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.Policy;
import dev.failsafe.RetryPolicy;
import dev.failsafe.Timeout;
import dev.failsafe.function.CheckedSupplier;
import dev.failsafe.spi.Scheduler;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.timelimiter.TimeLimiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The libraries that Outrigger is measured against, each with a breaker, a bulkhead and retry. */
public enum Peer {
  RESILIENCE4J {
    @Override
    Callable<Object> guard(Callable<Object> work) {
      Callable<Object> judged = CircuitBreaker.ofDefaults(NAME).decorateCallable(work);
      return Bulkhead.decorateCallable(
          Bulkhead.ofDefaults(NAME), Retry.decorateCallable(Retry.ofDefaults(NAME), judged));
    }
  },

  /** Its timeout needs a future, and so a hand-off to another thread. */
  RESILIENCE4J_TIME_LIMITER {
    @Override
    Callable<Object> guard(Callable<Object> work) {
      Callable<Object> guarded = RESILIENCE4J.guard(work);
      ExecutorService threads = Executors.newCachedThreadPool(Peer::daemon);
      return TimeLimiter.of(TIMEOUT).decorateFutureSupplier(() -> threads.submit(guarded));
    }
  },

  FAILSAFE_NO_TIMEOUT {
    @Override
    Callable<Object> guard(Callable<Object> work) {
      return failsafe(List.of(), work);
    }
  },

  FAILSAFE {
    @Override
    Callable<Object> guard(Callable<Object> work) {
      keepFailsafeTimerWarm();
      return failsafe(List.of(Timeout.of(TIMEOUT)), work);
    }
  },

  /** It has no retry and no timeout. */
  SENTINEL {
    @Override
    Callable<Object> guard(Callable<Object> work) {
      FlowRuleManager.loadRules(
          List.of(new FlowRule(NAME).setGrade(RuleConstant.FLOW_GRADE_THREAD).setCount(PLACES)));
      DegradeRuleManager.loadRules(
          List.of(
              new DegradeRule(NAME)
                  .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                  .setCount(0.5)
                  .setTimeWindow(30)));
      return () -> {
        var entry = SphU.entry(NAME);
        try {
          return work.call();
        } finally {
          entry.exit();
        }
      };
    }
  };

  private static final String NAME = "dependency";
  private static final int PLACES = 25;
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** Builds the policies once, as an application would. */
  abstract Callable<Object> guard(Callable<Object> work);

  private static Callable<Object> failsafe(List<Policy<Object>> outermost, Callable<Object> work) {
    List<Policy<Object>> policies = new ArrayList<>(outermost);
    policies.add(dev.failsafe.Bulkhead.of(PLACES));
    policies.add(RetryPolicy.ofDefaults());
    policies.add(dev.failsafe.CircuitBreaker.ofDefaults());
    FailsafeExecutor<Object> executor = Failsafe.with(policies);
    CheckedSupplier<Object> supplier = work::call;
    return () -> executor.get(supplier);
  }

  /** In Failsafe's favour: with an earlier task queued, a new timeout does not wake its timer. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void keepFailsafeTimerWarm() {
    Scheduler.DEFAULT.schedule(Executors.callable(Peer::keepFailsafeTimerWarm), 1, SECONDS);
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    return thread;
  }
}
