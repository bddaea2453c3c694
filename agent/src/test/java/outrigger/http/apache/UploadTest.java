package outrigger.http.apache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class UploadTest {
  private final Upload upload = new Upload();
  private final List<String> writers = new ArrayList<>();

  private void produce(String attempt) {
    upload.produce(attempt, () -> writers.add(attempt));
  }

  @Test
  void aBodyThatWasWrittenWholeIsRewoundAndTheOldAttemptGetsNoMoreOfIt() throws Exception {
    assertThat(upload.beginFor("first")).isFalse();
    produce("first");
    upload.written("first");
    assertThat(upload.beginFor("second")).isTrue();
    produce("first");
    produce("second");
    assertThat(writers).containsExactly("first", "second");
  }

  @Test
  void aBodyThatWasWrittenInPartIsRefused() throws Exception {
    upload.beginFor("first");
    assertThat(upload.isHalfWritten()).isFalse();
    produce("first");
    assertThat(upload.isHalfWritten()).isTrue();
    assertThatThrownBy(() -> upload.beginFor("second")).isInstanceOf(IOException.class);
  }
}
