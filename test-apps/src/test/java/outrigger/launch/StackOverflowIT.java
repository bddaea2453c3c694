package outrigger.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.kit.Fork;

class StackOverflowIT {
  @Test
  void runawayRecursionThroughCallsLeavesNothingHeld(@TempDir Path folder) throws Exception {
    String agent =
        Fork.agentWith(
            folder,
            "destinations.db { match = \"jdbc:h2\", deadline = 5s, bulkhead.max-concurrent = 1 }");
    Fork run =
        Fork.java(
            agent, "-cp", System.getProperty("java.class.path"), Programs.Overflow.class.getName());
    assertThat(run.out).as("calls in flight; %s", run).containsExactly("0");
  }
}
