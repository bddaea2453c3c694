package outrigger.jdbc;

import static outrigger.jdbc.SqlText.firstStatement;
import static outrigger.jdbc.SqlText.isWord;
import static outrigger.jdbc.SqlText.nextStatement;
import static outrigger.jdbc.SqlText.nextToken;

import java.util.stream.Stream;

/** What a string of SQL means for transactions, as far as its keywords tell. */
final class Sql {
  private Sql() {}

  /** A string of several statements is a plain statement, unless all it does is roll back. */
  static Action actionOf(String sql) {
    Action first = actionAt(sql, firstStatement(sql, 0));
    return first == Action.STATEMENT || !isSeveral(sql) || (first.isExempt() && onlyCleansUp(sql))
        ? first
        : Action.STATEMENT;
  }

  static boolean isSeveral(String sql) {
    int semicolon = sql.indexOf(';');
    return semicolon >= 0
        && semicolon < sql.length() - 1
        && nextStatement(sql, firstStatement(sql, 0)) < sql.length();
  }

  /** The last BEGIN, COMMIT or ROLLBACK in the string, or else {@link Action#STATEMENT}. */
  static Action lastBoundary(String sql) {
    Action last = Action.STATEMENT;
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextStatement(sql, at)) {
      Action action = actionAt(sql, at);
      last = action == Action.BEGIN || action.endsTransaction() ? action : last;
    }
    return last;
  }

  static boolean contains(String sql, Action wanted) {
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextStatement(sql, at)) {
      if (actionAt(sql, at) == wanted) {
        return true;
      }
    }
    return false;
  }

  /** Whether it runs code that may commit as it goes. */
  static boolean isProcedure(String sql) {
    int at = firstStatement(sql, 0);
    return isWord(sql, at, "CALL") || isWord(sql, at, "DO") || sql.startsWith("{", at);
  }

  /** Whether it is a statement of the kind before which some databases commit. */
  static boolean isDefinition(String sql) {
    int at = firstStatement(sql, 0);
    return Stream.of("CREATE", "ALTER", "DROP", "TRUNCATE").anyMatch(word -> isWord(sql, at, word));
  }

  static boolean isOneSelect(String sql) {
    return isWord(sql, firstStatement(sql, 0), "SELECT") && !isSeveral(sql);
  }

  /** Whether it is one SELECT that calls no function and fills no table, and so cannot write. */
  static boolean isPlainRead(String sql) {
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextToken(sql, at)) {
      if (sql.charAt(at) == '(' || isWord(sql, at, "INTO")) {
        return false;
      }
    }
    return isOneSelect(sql);
  }

  private static boolean onlyCleansUp(String sql) {
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextStatement(sql, at)) {
      Action action = actionAt(sql, at);
      boolean works =
          action == Action.STATEMENT && !isWord(sql, at, "RELEASE") && !isWord(sql, at, "SET");
      if (works || action == Action.COMMIT) {
        return false;
      }
    }
    return true;
  }

  private static Action actionAt(String sql, int at) {
    // By the first letter, so that the usual statements cost one or two comparisons.
    switch (at < sql.length() ? SqlText.capital(sql.charAt(at)) : ' ') {
      case 'A':
        return isWord(sql, at, "ABORT") ? Action.ROLLBACK : Action.STATEMENT;
      case 'B':
        return isWord(sql, at, "BEGIN") ? Action.BEGIN : Action.STATEMENT;
      case 'C':
        return isWord(sql, at, "COMMIT") ? Action.COMMIT : Action.STATEMENT;
      case 'E':
        return isWord(sql, at, "END") ? Action.COMMIT : Action.STATEMENT;
      case 'P':
        boolean prepares =
            areWords(sql, at, "PREPARE", "TRANSACTION") || areWords(sql, at, "PREPARE", "COMMIT");
        return prepares ? Action.COMMIT : Action.STATEMENT;
      case 'R':
        return isWord(sql, at, "ROLLBACK") ? rollbackAt(sql, at) : Action.STATEMENT;
      case 'S':
        if (isWord(sql, at, "SAVEPOINT")) {
          return Action.SAVEPOINT;
        }
        return areWords(sql, at, "START", "TRANSACTION") ? Action.BEGIN : Action.STATEMENT;
      default:
        return Action.STATEMENT;
    }
  }

  private static Action rollbackAt(String sql, int at) {
    int next = nextToken(sql, at);
    boolean toSavepoint =
        isWord(sql, next, "TO")
            || areWords(sql, next, "WORK", "TO")
            || areWords(sql, next, "TRANSACTION", "TO");
    return toSavepoint ? Action.ROLLBACK_TO_SAVEPOINT : Action.ROLLBACK;
  }

  private static boolean areWords(String sql, int at, String first, String second) {
    return isWord(sql, at, first) && isWord(sql, nextToken(sql, at), second);
  }
}
