package outrigger.kit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Applies to every test: it leaves no override behind, and fails if the agent had a bug meanwhile.
 */
public final class AgentGuard implements BeforeEachCallback, AfterEachCallback {
  private long errorsBefore;

  @Override
  public void beforeEach(ExtensionContext context) {
    errorsBefore = Bean.AGENT.count("InternalErrors");
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Bean.AGENT.invoke("clearOverrides");
    assertThat(Bean.AGENT.count("InternalErrors"))
        .as("internal errors; see the test's output")
        .isEqualTo(errorsBefore);
  }
}
