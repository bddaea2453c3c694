package outrigger.config.schema;

import java.util.Arrays;
import java.util.List;

/** The keys of a {@code fallback} block. */
public final class FallbackKeys {
  public final Key<Boolean> on =
      Keys.http(
          "fallback",
          SwitchType.INSTANCE,
          false,
          "Answers a call that has failed or was rejected.");
  public final Key<List<String>> methods =
      Keys.http(
          "fallback.methods",
          new ListType<>(new MethodType()),
          Arrays.asList("GET", "HEAD"),
          "The methods that may be answered so.");
  public final Key<Boolean> responds =
      Keys.http(
          "fallback.response",
          SwitchType.INSTANCE,
          false,
          "A fixed answer. Required in a fallback block.");
  public final ResponseKeys response = new ResponseKeys("fallback.response", "status", 200);
  public final Key<FileType.Content> bodyFile =
      Keys.http(
          "fallback.response.body-file",
          new FileType(),
          FileType.NONE,
          "A file with its body, relative to the settings file.");

  FallbackKeys() {}
}
