package outrigger.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import outrigger.config.read.Block;
import outrigger.config.schema.FileType;
import outrigger.config.schema.ResponseKeys;

/** A response that is written in the settings. */
public final class FixedResponse {
  public final int status;
  public final Map<String, String> headers;
  public final byte[] body;

  FixedResponse(Block block, ResponseKeys keys, FileType.Content file) {
    status = block.get(keys.status);
    headers = block.get(keys.headers);
    body = file != FileType.NONE ? file.bytes : block.get(keys.body).getBytes(UTF_8);
  }
}
