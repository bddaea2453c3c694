package outrigger.config;

import java.util.List;
import outrigger.config.read.Block;
import outrigger.config.schema.Keys;

/** The {@code fallback} block in force. */
public final class FallbackSettings {
  public final List<String> methods;
  public final FixedResponse response;

  FallbackSettings(Block block) {
    methods = block.get(Keys.FALLBACK.methods);
    response = new FixedResponse(block, Keys.FALLBACK.response, block.get(Keys.FALLBACK.bodyFile));
  }
}
