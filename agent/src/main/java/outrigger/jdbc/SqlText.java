package outrigger.jdbc;

/** Steps through SQL past its comments, literals and quoted names. It allocates nothing. */
final class SqlText {
  private SqlText() {}

  /** Where the next token begins, or the text's length. */
  static int skipBlanks(String sql, int from) {
    int at = from;
    while (at < sql.length()) {
      char c = sql.charAt(at);
      if (c <= ' ' || c == '\uFEFF' || c == '\u00A0') {
        at++;
      } else if ((c == '-' || c == '/') && at + 1 < sql.length() && sql.charAt(at + 1) == c) {
        at = endOfLine(sql, at);
      } else if (c == '/' && sql.startsWith("/*", at)) {
        at = endOfComment(sql, at);
      } else {
        break;
      }
    }
    return at;
  }

  /** Where the token after the one at this index begins. */
  static int nextToken(String sql, int at) {
    return at >= sql.length() ? at : skipBlanks(sql, endOfToken(sql, at));
  }

  /** Where the statement after the one at this index begins. */
  static int nextStatement(String sql, int from) {
    int at = from;
    boolean inRoutine = false;
    while (at < sql.length() && (inRoutine || sql.charAt(at) != ';')) {
      int next = nextToken(sql, at);
      // The body of a routine has statements of its own, and an END that commits nothing.
      if (isWord(sql, at, "BEGIN") && isWord(sql, next, "ATOMIC")) {
        inRoutine = true;
      } else if (sql.charAt(at) == ';' && isWord(sql, next, "END")) {
        inRoutine = false;
      }
      at = next;
    }
    return firstStatement(sql, at);
  }

  /** Skips blanks and empty statements. */
  static int firstStatement(String sql, int from) {
    int at = skipBlanks(sql, from);
    while (at < sql.length() && sql.charAt(at) == ';') {
      at = skipBlanks(sql, at + 1);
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

  static int capital(char c) {
    return c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c;
  }

  private static int endOfToken(String sql, int at) {
    char c = sql.charAt(at);
    if (c == '\'' || c == '"' || c == '`') {
      return endOfQuote(sql, at, false);
    }
    if ((c == 'E' || c == 'e') && sql.startsWith("'", at + 1)) {
      return endOfQuote(sql, at + 1, true);
    }
    if (c == '$') {
      return endOfDollarQuote(sql, at);
    }
    int end = at + 1;
    while (isWordPart(c) && end < sql.length() && isWordPart(sql.charAt(end))) {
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

  /** Comments nest, as in the standard. */
  private static int endOfComment(String sql, int at) {
    int depth = 0;
    int end = at;
    do {
      int change = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    } while (depth > 0 && end < sql.length());
    return end;
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }
}
