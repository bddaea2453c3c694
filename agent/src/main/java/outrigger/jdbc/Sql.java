package outrigger.jdbc;

import static outrigger.jdbc.Syntax.isAnyWord;
import static outrigger.jdbc.Syntax.isWord;
import static outrigger.jdbc.Syntax.words;

import org.jspecify.annotations.Nullable;

/** What a string of SQL means for transactions, as far as its keywords tell. */
final class Sql {
  private static final String[] AFTER_BEGIN =
      words(
          "WORK TRANSACTION TRAN DISTRIBUTED ISOLATION READ DEFERRABLE DEFERRED IMMEDIATE EXCLUSIVE");
  private static final String[] WITH_BODIES = words("CREATE ALTER DECLARE");
  private static final String[] ENDINGS = words("COMMIT ROLLBACK");
  private static final String[] SCOPES = words("SESSION LOCAL");
  private static final String[] OFF = words("0 OFF FALSE");
  private static final int LONGEST_REMEMBERED = 4096;

  final Syntax syntax;

  /**
   * Texts that were one statement. With no semicolon to look for, each takes a scan of every word.
   */
  private final @Nullable String[] singles = new String[256];

  Sql(Syntax syntax) {
    this.syntax = syntax;
  }

  /** A string of several statements is a plain statement, unless all it does is roll back. */
  Action actionOf(String sql) {
    Action first = actionAt(sql, firstStatement(sql, 0));
    return first == Action.STATEMENT || !isSeveral(sql) || (first.isExempt() && onlyCleansUp(sql))
        ? first
        : Action.STATEMENT;
  }

  boolean isSeveral(String sql) {
    if (syntax != Syntax.OTHER) {
      return hasInnerSemicolon(sql) && scansAsSeveral(sql);
    }
    int cell = sql.length() > LONGEST_REMEMBERED ? -1 : sql.hashCode() & (singles.length - 1);
    if (cell >= 0 && sql.equals(singles[cell])) {
      return false;
    }
    boolean several = scansAsSeveral(sql);
    if (cell >= 0 && !several) {
      singles[cell] = sql;
    }
    return several;
  }

  private boolean scansAsSeveral(String sql) {
    return nextStatement(sql, firstStatement(sql, 0)) < sql.length();
  }

  /** Even one in a literal or a comment counts, since a server's mode can move where those end. */
  static boolean hasInnerSemicolon(String sql) {
    int semicolon = sql.indexOf(';');
    int after = semicolon + 1;
    while (semicolon >= 0 && after < sql.length() && sql.charAt(after) <= ' ') {
      after++;
    }
    return semicolon >= 0 && after < sql.length();
  }

  /** The last BEGIN, COMMIT or ROLLBACK in the string, or else {@link Action#STATEMENT}. */
  Action lastBoundary(String sql) {
    Action last = Action.STATEMENT;
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextStatement(sql, at)) {
      Action action = actionAt(sql, at);
      last = action == Action.BEGIN || action.endsTransaction() ? action : last;
    }
    return last;
  }

  boolean contains(String sql, Action wanted) {
    for (int at = firstStatement(sql, 0); at < sql.length(); at = nextStatement(sql, at)) {
      if (actionAt(sql, at) == wanted) {
        return true;
      }
    }
    return false;
  }

  /** The name in a lone SAVEPOINT or RELEASE, without its quotes. */
  @Nullable String savepointNamedIn(String sql) {
    int at = firstStatement(sql, 0);
    if ((!isWord(sql, at, "SAVEPOINT") && !isWord(sql, at, "RELEASE")) || isSeveral(sql)) {
      return null;
    }
    int name = syntax.nextToken(sql, at);
    name = areWords(sql, at, "RELEASE", "SAVEPOINT") ? syntax.nextToken(sql, name) : name;
    return sql.substring(name, syntax.nextToken(sql, name)).replaceAll("[\\s'\"`\\[\\]]", "");
  }

  /** Skips blanks and empty statements. */
  int firstStatement(String sql, int from) {
    int at = syntax.skipBlanks(sql, from);
    while (at < sql.length() && sql.charAt(at) == ';') {
      at = syntax.skipBlanks(sql, at + 1);
    }
    return at;
  }

  /** Where the statement after the one at this index begins. */
  int nextStatement(String sql, int from) {
    int at = from;
    while (at < sql.length() && sql.charAt(at) != ';') {
      int next = opensBody(sql, from, at) ? endOfBody(sql, at) : syntax.nextToken(sql, at);
      if (syntax == Syntax.OTHER && isAnyWord(sql, next, ENDINGS) && !isWord(sql, at, "ON")) {
        return next; // SQL Server needs no semicolon
      }
      at = next;
    }
    return firstStatement(sql, at);
  }

  /** The body of a routine or block has statements of its own, and an END that commits nothing. */
  private boolean opensBody(String sql, int statement, int at) {
    if (!isWord(sql, at, "BEGIN")) {
      return false;
    }
    if (syntax == Syntax.POSTGRES) {
      return isWord(sql, syntax.nextToken(sql, at), "ATOMIC");
    }
    return at == statement ? !beginsTransaction(sql, at) : isAnyWord(sql, statement, WITH_BODIES);
  }

  /** Where blocks can nest, the rest of the string is taken for the body. */
  private int endOfBody(String sql, int from) {
    int at = endCommits() ? from : sql.length();
    while (at < sql.length()) {
      int next = syntax.nextToken(sql, at);
      if (sql.charAt(at) == ';' && isWord(sql, next, "END")) {
        return next;
      }
      at = next;
    }
    return at;
  }

  private boolean endCommits() {
    return syntax == Syntax.POSTGRES || syntax == Syntax.SQLITE;
  }

  private boolean beginsTransaction(String sql, int at) {
    int next = syntax.nextToken(sql, at);
    return endCommits()
        || next == sql.length()
        || sql.charAt(next) == ';'
        || isAnyWord(sql, next, AFTER_BEGIN);
  }

  private boolean onlyCleansUp(String sql) {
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

  private Action actionAt(String sql, int at) {
    // By the first letter, so that the usual statements cost one or two comparisons.
    switch (at < sql.length() ? Syntax.capital(sql.charAt(at)) : ' ') {
      case 'A':
        return when(isWord(sql, at, "ABORT"), Action.ROLLBACK);
      case 'B':
        return when(isWord(sql, at, "BEGIN") && beginsTransaction(sql, at), Action.BEGIN);
      case 'C':
        return when(isWord(sql, at, "COMMIT"), Action.COMMIT);
      case 'E':
        return when(endCommits() && isWord(sql, at, "END"), Action.COMMIT);
      case 'P':
        return when(
            areWords(sql, at, "PREPARE", "TRANSACTION") || areWords(sql, at, "PREPARE", "COMMIT"),
            Action.COMMIT);
      case 'R':
        return isWord(sql, at, "ROLLBACK") ? rollbackAt(sql, at) : Action.STATEMENT;
      case 'S':
        return isWord(sql, at, "SELECT") ? Action.STATEMENT : savepointOrBeginAt(sql, at);
      case 'X':
        return isWord(sql, at, "XA")
            ? xaCommandAt(sql, syntax.nextToken(sql, at))
            : Action.STATEMENT;
      default:
        return Action.STATEMENT;
    }
  }

  private Action savepointOrBeginAt(String sql, int at) {
    if (isWord(sql, at, "SAVEPOINT")) {
      return Action.SAVEPOINT;
    }
    return when(
        areWords(sql, at, "START", "TRANSACTION") || switchesAutoCommitOff(sql, at), Action.BEGIN);
  }

  /** {@code SET [SESSION] autocommit = 0}, also with {@code @@session.} before the name. */
  private boolean switchesAutoCommitOff(String sql, int at) {
    if (!isWord(sql, at, "SET")) {
      return false;
    }
    int name = skipAny(sql, at, "@.");
    name = isAnyWord(sql, name, SCOPES) ? skipAny(sql, name, "@.") : name;
    return isWord(sql, name, "AUTOCOMMIT") && isAnyWord(sql, skipAny(sql, name, ":="), OFF);
  }

  /** Where the first token after this one begins that is none of those signs. */
  private int skipAny(String sql, int from, String signs) {
    int at = syntax.nextToken(sql, from);
    while (at < sql.length() && signs.indexOf(sql.charAt(at)) >= 0) {
      at = syntax.nextToken(sql, at);
    }
    return at;
  }

  private static Action xaCommandAt(String sql, int at) {
    if (isWord(sql, at, "START") || isWord(sql, at, "BEGIN")) {
      return Action.BEGIN;
    }
    if (isWord(sql, at, "PREPARE") || isWord(sql, at, "COMMIT")) {
      return Action.COMMIT;
    }
    return isWord(sql, at, "ROLLBACK") ? Action.ROLLBACK : Action.HOUSEKEEPING;
  }

  private Action rollbackAt(String sql, int at) {
    int next = syntax.nextToken(sql, at);
    boolean toSavepoint =
        isWord(sql, next, "TO")
            || areWords(sql, next, "WORK", "TO")
            || areWords(sql, next, "TRANSACTION", "TO");
    return toSavepoint ? Action.ROLLBACK_TO_SAVEPOINT : Action.ROLLBACK;
  }

  private boolean areWords(String sql, int at, String first, String second) {
    return isWord(sql, at, first) && isWord(sql, syntax.nextToken(sql, at), second);
  }

  private static Action when(boolean holds, Action action) {
    return holds ? action : Action.STATEMENT;
  }
}
