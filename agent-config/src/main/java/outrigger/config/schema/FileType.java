package outrigger.config.schema;

import com.typesafe.config.ConfigUtil;

/** The path of a file, which is read along with the settings. */
public final class FileType extends ValueType<FileType.Content> {
  public static final Content NONE = new Content("", new byte[0]);

  /** A file as it was when the settings were read. */
  public static final class Content {
    public final String path;
    public final byte[] bytes;

    public Content(String path, byte[] bytes) {
      this.path = path;
      this.bytes = bytes;
    }

    @Override
    public String toString() {
      return path;
    }
  }

  /** Gives only the path. The reader of the settings knows where to look for it. */
  @Override
  Content parse(String text) {
    return meansOff(text) ? NONE : new Content(text, NONE.bytes);
  }

  @Override
  public String render(Content file) {
    return file == NONE ? "off" : ConfigUtil.quoteString(file.path);
  }
}
