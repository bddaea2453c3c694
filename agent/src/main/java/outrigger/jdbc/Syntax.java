package outrigger.jdbc;

/**
 * Steps through one family's SQL, past its comments, literals and quoted names. It allocates
 * nothing.
 */
public enum Syntax {
  /** Nested comments, dollar quotes and {@code E'...'}. H2 is near enough. */
  POSTGRES,
  /** Backslash escapes, {@code #} comments, and comments whose content runs. */
  MYSQL,
  SQLITE,
  /** Oracle, SQL Server, DB2 and whatever else: procedural blocks, and optional semicolons. */
  OTHER;

  /** Where the token after the one at this index begins. */
  int nextToken(String sql, int at) {
    return at >= sql.length() ? at : skipBlanks(sql, endOfToken(sql, at));
  }

  /** Where the next token begins, or the text's length. */
  int skipBlanks(String sql, int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      int next =
          c <= ' ' || c == '\uFEFF' || c == '\u00A0' ? at + 1 : c > '/' ? at : skipComment(sql, at);
      if (next == at) {
        break;
      }
      at = next;
    }
    return at;
  }

  /** Whether the token at this index is the keyword, which is given in capitals. */
  static boolean isWord(String sql, int at, String word) {
    int end = at + word.length();
    if (end > sql.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if (capital(sql.charAt(at + i)) != word.charAt(i)) {
        return false;
      }
    }
    return end == sql.length() || !isWordPart(sql.charAt(end));
  }

  static boolean isAnyWord(String sql, int at, String[] words) {
    for (String word : words) {
      if (isWord(sql, at, word)) {
        return true;
      }
    }
    return false;
  }

  static String[] words(String separatedByBlanks) {
    return separatedByBlanks.split(" ", -1);
  }

  static int capital(char c) {
    return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
  }

  static boolean isWordPart(char c) {
    return (c > ' ' && Character.isLetterOrDigit(c)) || c == '_' || c == '$';
  }

  /** Gives the same index where no comment begins. */
  private int skipComment(String sql, int at) {
    if (this == MYSQL) {
      return skipMysqlComment(sql, at);
    }
    if (sql.startsWith("--", at) || (this == POSTGRES && sql.startsWith("//", at))) {
      return endOfLine(sql, at);
    }
    return sql.startsWith("/*", at) ? endOfComment(sql, at) : at;
  }

  private int skipMysqlComment(String sql, int at) {
    boolean dashes =
        sql.startsWith("--", at) && (at + 2 == sql.length() || sql.charAt(at + 2) <= ' ');
    if (dashes || sql.charAt(at) == '#') {
      return endOfLine(sql, at);
    }
    if (sql.startsWith("/*!", at) || sql.startsWith("/*M!", at)) {
      int end = sql.indexOf('!', at) + 1;
      while (end < sql.length() && Character.isDigit(sql.charAt(end))) {
        end++; // the version from which the server runs what follows
      }
      return end;
    }
    if (sql.startsWith("/*", at)) {
      return endOfComment(sql, at);
    }
    return sql.startsWith("*/", at) && !sql.startsWith("*/*", at) ? at + 2 : at;
  }

  private int endOfToken(String sql, int at) {
    char c = sql.charAt(at);
    if (c == '\'' || c == '"' || c == '`') {
      return endOfQuote(sql, at, this == MYSQL && c != '`');
    }
    if (this == POSTGRES && (c == 'E' || c == 'e') && sql.startsWith("'", at + 1)) {
      return endOfQuote(sql, at + 1, true);
    }
    if (this == POSTGRES && c == '$') {
      return endOfDollarQuote(sql, at);
    }
    if (c == '[' && (this == SQLITE || this == OTHER)) {
      int close = sql.indexOf(']', at);
      return close < 0 ? sql.length() : close + 1;
    }
    return isWordPart(c) ? endOfWord(sql, at) : at + 1;
  }

  private static int endOfWord(String sql, int at) {
    int end = at + 1;
    while (end < sql.length() && isWordPart(sql.charAt(end))) {
      end++;
    }
    return end;
  }

  private static int endOfQuote(String sql, int at, boolean backslashEscapes) {
    char quote = sql.charAt(at);
    int end = at + 1;
    while (end < sql.length()) {
      char c = sql.charAt(end);
      boolean doubled = c == quote && end + 1 < sql.length() && sql.charAt(end + 1) == quote;
      if (c == quote && !doubled) {
        return end + 1;
      }
      end += doubled || (backslashEscapes && c == '\\') ? 2 : 1;
    }
    return sql.length();
  }

  /** {@code $tag$ ... $tag$}; a parameter such as {@code $1} is no quote. */
  private static int endOfDollarQuote(String sql, int at) {
    int tagEnd = at + 1;
    while (tagEnd < sql.length() && sql.charAt(tagEnd) != '$' && isWordPart(sql.charAt(tagEnd))) {
      tagEnd++;
    }
    if (!sql.startsWith("$", tagEnd) || Character.isDigit(sql.charAt(at + 1))) {
      return tagEnd;
    }
    int length = tagEnd + 1 - at;
    int close = sql.indexOf('$', tagEnd + 1);
    while (close >= 0 && !sql.regionMatches(close, sql, at, length)) {
      close = sql.indexOf('$', close + 1);
    }
    return close < 0 ? sql.length() : close + length;
  }

  private static int endOfLine(String sql, int at) {
    int end = at;
    while (end < sql.length() && sql.charAt(end) != '\n' && sql.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  private int endOfComment(String sql, int at) {
    int depth = 1;
    int end = at + 2;
    while (depth > 0 && end < sql.length()) {
      int change =
          this == POSTGRES && sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    }
    return end;
  }
}
