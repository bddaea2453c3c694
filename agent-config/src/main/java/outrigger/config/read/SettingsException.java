package outrigger.config.read;

/** Settings that cannot be used. The message is {@code file:line: cause}. */
public final class SettingsException extends Exception {

  public SettingsException(String where, String cause) {
    super(withoutSecrets(where + ": " + cause));
  }

  /** A parser's message may quote a URL that was pasted with its password or its query. */
  private static String withoutSecrets(String message) {
    return message
        .replaceAll("//[^/\\s\"']*@", "//")
        .replaceAll("(?i)(password|pwd)=[^\\s\"']*", "$1=...")
        .replaceAll("(/[^\\s\"'?]*)\\?\\w[^\\s\"']*", "$1?...");
  }
}
