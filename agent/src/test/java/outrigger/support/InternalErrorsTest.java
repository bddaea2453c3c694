package outrigger.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class InternalErrorsTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final Log log = new Log(new PrintStream(out, true));

  @Test
  void eachIsCountedAndEachKindIsLoggedOnceWithoutItsMessage() {
    InternalErrors errors = new InternalErrors(log);
    for (int i = 0; i < 3; i++) {
      errors.report("testing", new IllegalStateException("password=hunter2"));
    }
    assertThat(errors.count()).isEqualTo(3);
    assertThat(out.toString())
        .hasLineCount(1)
        .contains("IllegalStateException")
        .doesNotContain("hunter2");
  }

  @Test
  void aNameCannotForgeALine() {
    log.line("a\noutrigger: b\u001b[2J");
    assertThat(out.toString().trim()).isEqualTo("outrigger: a?outrigger: b?[2J");
  }
}
