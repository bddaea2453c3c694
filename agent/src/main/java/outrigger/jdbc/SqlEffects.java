package outrigger.jdbc;

import static outrigger.jdbc.Syntax.isAnyWord;
import static outrigger.jdbc.Syntax.isWord;
import static outrigger.jdbc.Syntax.words;

/**
 * What a string of SQL may have changed. It is asked only after a failure, and errs toward
 * "anything".
 */
final class SqlEffects {
  private static final String[] QUERIES = words("SELECT WITH");
  private static final String[] WRITES = words("INSERT UPDATE DELETE MERGE REPLACE");
  private static final String[] SETTINGS =
      words("SET SHOW EXPLAIN VALUES SAVEPOINT RELEASE ROLLBACK");
  private static final String[] PROCEDURES = words("CALL DO EXEC EXECUTE BEGIN DECLARE");

  /** The keywords and standard functions that can stand before a parenthesis in a mere read. */
  private static final String[] HARMLESS =
      words(
          "SELECT FROM JOIN ON USING WHERE AND OR NOT IN EXISTS ANY ALL AS BY HAVING UNION OVER WHEN THEN ELSE"
              + " DISTINCT COUNT SUM MIN MAX AVG COALESCE NULLIF CAST LOWER UPPER TRIM CONCAT ABS ROUND NOW"
              + " LENGTH SUBSTRING REPEAT IF IFNULL RAND MD5 SHA1 SHA2 SLEEP BENCHMARK GET_LOCK");

  private final Sql sql;
  private final Syntax syntax;

  SqlEffects(Sql sql) {
    this.sql = sql;
    syntax = sql.syntax;
  }

  /** Whether it runs code that may commit as it goes. */
  boolean isProcedure(String text) {
    int at = sql.firstStatement(text, 0);
    return (isAnyWord(text, at, PROCEDURES)
            && sql.actionOf(text) != Action.BEGIN
            && !isCursorOrPlan(text, at))
        || text.startsWith("{", at)
        || (syntax == Syntax.POSTGRES && mentions(text, words("CONCURRENTLY")));
  }

  /**
   * Whether any of it is more than a read, a write or a setting. Some databases commit before such.
   */
  boolean mayCommitUnasked(String text) {
    for (int at = sql.firstStatement(text, 0);
        at < text.length();
        at = sql.nextStatement(text, at)) {
      int word = skipParentheses(text, at);
      boolean plain =
          isAnyWord(text, word, QUERIES)
              || isAnyWord(text, word, WRITES)
              || isAnyWord(text, word, SETTINGS);
      if (!plain) {
        return true;
      }
    }
    return isAnyWord(text, sql.firstStatement(text, 0), SETTINGS)
        && mentions(text, words("AUTOCOMMIT"));
  }

  /** Whether it is one statement that gives rows and, but for its functions, changes nothing. */
  boolean isQuery(String text) {
    if (sql.isSeveral(text) || !isAnyWord(text, firstWord(text), QUERIES)) {
      return false;
    }
    for (int at = firstWord(text), before = at;
        at < text.length();
        before = at, at = syntax.nextToken(text, at)) {
      boolean locks = isWord(text, before, "FOR") || isWord(text, before, "KEY");
      boolean function = text.startsWith("(", syntax.nextToken(text, at));
      if (isAnyWord(text, at, WRITES) && !locks && !function) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether it is a query that calls no function of the user's and fills nothing, and so cannot
   * write.
   */
  boolean isPlainRead(String text) {
    for (int at = firstWord(text); at < text.length(); at = syntax.nextToken(text, at)) {
      boolean name = Syntax.isWordPart(text.charAt(at)) || "\"`[".indexOf(text.charAt(at)) >= 0;
      int next = syntax.nextToken(text, at);
      boolean calls = name && text.startsWith("(", next) && !isAnyWord(text, at, HARMLESS);
      boolean qualified =
          text.charAt(at) == '.' && text.startsWith("(", syntax.nextToken(text, next));
      if (calls || qualified || isWord(text, at, "INTO") || text.startsWith(":=", at)) {
        return false;
      }
    }
    return isQuery(text);
  }

  /** Whether it is a single read or write, which the server applies whole or not at all. */
  boolean isAtomic(String text) {
    int word = firstWord(text);
    return !Sql.hasInnerSemicolon(text)
        && (isAnyWord(text, word, QUERIES) || isAnyWord(text, word, WRITES));
  }

  /** What PostgreSQL means by DECLARE and EXECUTE. */
  private boolean isCursorOrPlan(String text, int at) {
    return syntax == Syntax.POSTGRES
        && (isWord(text, at, "DECLARE") || isWord(text, at, "EXECUTE"));
  }

  private boolean mentions(String text, String[] words) {
    for (int at = firstWord(text); at < text.length(); at = syntax.nextToken(text, at)) {
      if (isAnyWord(text, at, words)) {
        return true;
      }
    }
    return false;
  }

  private int firstWord(String text) {
    return skipParentheses(text, sql.firstStatement(text, 0));
  }

  private int skipParentheses(String text, int from) {
    int at = from;
    while (text.startsWith("(", at)) {
      at = syntax.nextToken(text, at);
    }
    return at;
  }
}
