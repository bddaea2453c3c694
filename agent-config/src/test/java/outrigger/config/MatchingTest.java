package outrigger.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.config.match.Address;
import outrigger.config.match.JdbcUrl;
import outrigger.config.match.MatchPattern;
import outrigger.config.match.Route;

class MatchingTest {
  private static String find(Settings settings, String method, String url) {
    if (JdbcUrl.isOne(url)) {
      return settings.routes().find(new JdbcUrl(url));
    }
    URI uri = URI.create(url);
    String path = uri.getRawPath() + (uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery());
    return settings
        .routes()
        .find(Address.http(uri.getScheme(), uri.getHost(), uri.getPort(), path), method);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pay.example.com | https://PAY.example.com.:8443/x | true",
        "pay.example.com | http://xpay.example.com | false",
        "localhost | http://127.0.0.1 | false",
        "*.example.com | http://a.b.example.com | true",
        "*.example.com | http://example.com | false",
        "*.example.com | http://badexample.com | false",
        "*.example.com:8443 | https://a.example.com | false",
        "a.test:443 | https://a.test | true",
        "https://a.test | https://a.test:8443 | true",
        "https://a.test | http://a.test:443 | false",
        "[::1]:8080 | http://[::1]:8080/ | true",
        "a.test/v1 | http://a.test/v1?x=/y | true",
        "a.test/v1/ | http://a.test//v1/orders | true",
        "a.test/v1 | http://a.test/v10 | false",
        "a.test/v1 | http://a.test/V1 | false",
        "a.test/v1/*/items | http://a.test/v1/7/items/2 | true",
        "a.test/v1/*/items | http://a.test/v1/7/8/items | false",
        "a.test/v1/* | http://a.test/v1/?x | false",
        "a.test/café | http://a.test/caf%C3%A9/menu | true",
        "* | jdbc:postgresql://db/orders | false",
        "db | jdbc:postgresql://db/orders | false",
        "jdbc:postgresql://db/orders | jdbc:postgresql://DB:6432/orders?user=a | true",
        "jdbc:postgresql://db:5432/orders | jdbc:postgresql://db/orders | true",
        "jdbc:postgresql://db/orders | jdbc:postgresql://db/orders2 | false",
        "jdbc:postgresql://db2 | jdbc:postgresql://db1:5432,db2:5432/orders | true",
        "jdbc:postgresql://localhost/orders | jdbc:postgresql:orders | true",
        "jdbc:postgresql | jdbc:postgresql://db/orders | true",
        "jdbc:h2:mem:shop | jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1 | true",
        "jdbc:h2:mem:shop;MODE=MySQL | jdbc:h2:mem:shop | true",
        "jdbc:h2:mem:shop | jdbc:h2:mem:shopping | false",
        "jdbc:h2:mem | jdbc:h2:mem:shop | true",
        "jdbc:mysql://db:3306/orders | jdbc:mysql://db/orders | true",
        "jdbc:mysql://db2/orders | jdbc:mysql:replication://db1,db2/orders | true",
        "jdbc:mysql://db:1/orders | jdbc:mysql://(port=1,host=db,user=a)/orders | true",
        "jdbc:mariadb://db:2 | jdbc:mariadb://address=(host=a)(port=1),address=(host=db)(port=2)/x | true",
        "jdbc:mysql://db | jdbc:mariadb://db | false",
        "jdbc:sqlite:/data/shop.db | jdbc:sqlite:/data/shop.db?journal_mode=wal | true",
        "jdbc:sqlserver://db:1433 | jdbc:sqlserver://DB;databaseName=orders | true",
        "jdbc:oracle:thin:@db:1521:orders | jdbc:oracle:thin:me/pw@//db/orders | true",
        "jdbc:oracle://db/orders | jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST=db)(PORT=1))(CONNECT_DATA=(SERVICE_NAME=orders))) | true",
        "jdbc:oracle:thin:@db:1521:orders | jdbc:oracle:thin:@db:1521:billing | false",
        "jdbc:oracle:thin | jdbc:oracle:thin:@tcps://db/orders | true",
        "jdbc:h2 | jdbc:h2:tcp://db/shop | true",
        "jdbc:h2:tcp://db:9092/mem:shop | jdbc:h2:tcp://db/mem:shop | true",
      })
  void aPatternMatches(String pattern, String url, boolean matches) throws Exception {
    Settings settings = Texts.settings("destinations.d.match = \"" + pattern + "\"");
    assertThat(find(settings, "GET", url)).isEqualTo(matches ? "d" : null);
  }

  @Test
  void theMostSpecificMatchWins() throws Exception {
    List<String> mostSpecificFirst =
        new ArrayList<>(
            Arrays.asList(
                "match = \"a.b.test/v1/orders\"",
                "match = \"a.b.test/v1/*\"",
                "match = \"a.b.test:80/v1\"",
                "match = \"http://a.b.test/v1\"",
                "match = \"a.b.test/v1\", methods = [POST]",
                "match = \"a.b.test/v1\"",
                "match = \"a.b.test\"",
                "match = \"*.test/v1/orders\"",
                "match = \"*.b.test\"",
                "match = \"*.test\"",
                "match = \"*\""));
    for (int first = 0; first < mostSpecificFirst.size(); first++) {
      List<String> lines = new ArrayList<>();
      for (int i = first; i < mostSpecificFirst.size(); i++) {
        lines.add("destinations.d" + i + " { " + mostSpecificFirst.get(i) + " }");
      }
      Collections.shuffle(lines, new Random(first));
      assertThat(
              find(Texts.settings(String.join("\n", lines)), "POST", "http://a.b.test/v1/orders"))
          .isEqualTo("d" + first);
    }
  }

  @Test
  void methodsNarrowAMatchAndTieOnlyWhereTheyOverlap() throws Exception {
    String reads = "destinations.reads { match = a.test, methods = [GET, HEAD] }\n";
    Settings settings =
        Texts.settings(reads + "destinations.writes { match = a.test, methods = POST }");
    assertThat(find(settings, "POST", "http://a.test")).isEqualTo("writes");
    assertThat(find(settings, "PUT", "http://a.test")).isNull();
    assertThatThrownBy(
            () -> Texts.settings(reads + "destinations.b { match = a.test, methods = [HEAD] }"))
        .hasMessageContaining("both match");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "ftp://a.test",
        "a.test:0",
        "a.test:http",
        "a*.test",
        "a.test/v1*",
        "a.test/**",
        "a b",
        "a.test,b.test",
        "jdbc:"
      })
  void aBadPatternIsRefused(String pattern) {
    assertThatThrownBy(() -> MatchPattern.parse(pattern))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "jdbc:postgresql://db:5432/orders?user=a&password=b | jdbc:postgresql://db:5432/orders",
        "jdbc:postgresql://me:p/w@db/orders | jdbc:postgresql://db/orders",
        "jdbc:h2:file:~/shop;PASSWORD=x | jdbc:h2:file:~/shop",
        "jdbc:sqlite:/day=1/shop.db | jdbc:sqlite:/day=1/shop.db",
        "jdbc:mysql://me:p=;w@db/orders | jdbc:mysql://db/orders",
        "jdbc:mysql://(host=a,port=1,password=x),(host=b,password=y)/orders | jdbc:mysql://a:1,b/orders",
        "jdbc:mysql://(user=me,password=x)/orders | jdbc:mysql:/",
        "jdbc:oracle:thin:me/p:w;x@db:1521:orders | jdbc:oracle:thin:@db:1521:orders",
        "jdbc:oracle:thin:me/\"p@w\"@tcps://db/orders?wallet_password=x@y | jdbc:oracle:thin:@tcps://db/orders",
        "jdbc:oracle:oci:me/pw | jdbc:oracle:oci",
        "jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(HOST = db)(PORT = 1))(CONNECT_DATA=(SID=x))) | jdbc:oracle:thin:@//db:1/x",
        "jdbc:db2://db:50000/orders:password=p@w;user=me; | jdbc:db2://db:50000/orders",
        "jdbc:teradata://db/USER=me,PASSWORD=x | jdbc:teradata://db",
        "jdbc:sqlserver://db\\east;password=x | jdbc:sqlserver://db\\east",
      })
  void aDiscoveredDatabaseIsNamedWithoutSecrets(String url, String name) {
    assertThat(new JdbcUrl(url).name()).isEqualTo(name);
    assertThat(new JdbcUrl(name).name()).as("the name of its name").isEqualTo(name);
  }

  @Test
  void sqlNarrowsAMatchThatNoMoreSpecificOneOutranks() throws Exception {
    Settings settings =
        Texts.settings(
            "destinations { all.match = \"jdbc:mysql://db/shop\"\n"
                + "b { match = \"jdbc:mysql://db/shop\", sql = \"from report \" }\n"
                + "a { match = \"jdbc:mysql://db/shop\", sql = \"^select.*été\" }\n"
                + "outranked { match = \"jdbc:mysql://db\", sql = select }\n"
                + "elsewhere { match = \"jdbc:mysql://*.test/shop\", sql = select } }");
    JdbcUrl url = new JdbcUrl("jdbc:mysql://db/shop");
    assertThat(settings.routes().find(url)).isEqualTo("all");
    List<Route> routes = settings.routes().bySql(url);
    assertThat(routes).extracting(Route::destination).containsExactly("a", "b");
    assertThat(routes.get(0).matchesSql("SELECT\n'ÉTÉ'")).isTrue();
    assertThat(routes.get(1).matchesSql("select * FROM report r")).isTrue();
    assertThat(routes.get(1).matchesSql("select * from reports")).isFalse();
    assertThat(settings.routes().bySql(new JdbcUrl("jdbc:mysql://x.test/shop"))).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(.*a){20}x", "(a|b)*x"})
  @Timeout(10)
  void aSearchThatWouldNeverEndOrOverflowTheStackIsNoMatch(String sql) throws Exception {
    Settings settings =
        Texts.settings("destinations.d { match = \"jdbc:h2\", sql = \"" + sql + "\" }");
    String statement = String.join("", Collections.nCopies(100_000, "a"));
    assertThat(settings.routes().bySql(new JdbcUrl("jdbc:h2:mem:")).get(0).matchesSql(statement))
        .isFalse();
  }
}
