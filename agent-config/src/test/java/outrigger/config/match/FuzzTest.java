package outrigger.config.match;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;

/** Texts that are put together from the pieces at which parsers stumble. */
class FuzzTest {
  private static final String[] PIECES =
      ("http https jdbc: postgresql h2 oracle:thin: mysql :// // / : ; , . .. * *. @ ? # = & % %2F"
              + " %zz [ ] [::1] ( ) (host= \\ \" ' { } $ ${ - + _ 0 1 80 65536 99999999999 1.5 .5 e"
              + " ms s m h d µs off on GET a db é İ 𝒳 \t \n \0 \u00a0 \u2028")
          .split(" ");

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(PIECES).list().ofMaxSize(9).map(pieces -> String.join("", pieces));
  }

  @Property(seed = "11", tries = 5000)
  void aValueIsRefusedWithAMessageOrElseReadsBackAsItIsWritten(@ForAll("texts") String text)
      throws Exception {
    for (Key<?> key : Keys.all()) {
      readsBack(key, text);
    }
    for (String start :
        Arrays.asList("https://a", "jdbc:mysql://", "jdbc:oracle:thin:@", "jdbc:h2:")) {
      readsBack(Keys.MATCH, start + text);
    }
  }

  private static <T> void readsBack(Key<T> key, String text) {
    String written;
    try {
      written = key.type().render(key.type().parse(Collections.singletonList(text)));
    } catch (IllegalArgumentException refused) {
      assertThat(refused).isExactlyInstanceOf(IllegalArgumentException.class);
      assertThat(refused.getMessage()).isNotBlank();
      return;
    }
    if (!written.equals("{}")) {
      Config line = ConfigFactory.parseString("v = " + written);
      List<String> words =
          written.startsWith("[")
              ? line.getStringList("v")
              : Collections.singletonList(line.getString("v"));
      assertThat(key.type().render(key.type().parse(words)))
          .as("%s = %s", key, text)
          .isEqualTo(written);
    }
  }

  @Property(seed = "12", tries = 5000)
  void anyUrlOfACallCanBeLookedUp(@ForAll("texts") String text) {
    Routes routes = new Routes();
    for (String pattern : Arrays.asList("*", "*.a/a/*/b", "jdbc:mysql")) {
      routes.add(route(pattern, pattern));
    }
    assertThat(routes.find(Address.http("http", text, 80, text), "GET")).isNotNull();
    assertThat(routes.find(new JdbcUrl("jdbc:mysql://db/" + text))).isEqualTo("jdbc:mysql");
  }

  @Property(seed = "13", tries = 300)
  void theIndexFindsWhatComparingEveryRouteWould(@ForAll long seed) {
    Random random = new Random(seed);
    Routes routes = new Routes();
    List<Route> all = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      String pattern =
          pick(random, "", "http://", "https://")
              + pick(random, "a.test", "*.test", "*")
              + pick(random, "", ":80", ":81")
              + path(random, "x", "y", "*");
      Route route = route("d" + i, pattern);
      if (routes.add(route) == null) {
        all.add(route);
      }
    }
    for (int i = 0; i < 40; i++) {
      Address call =
          Address.http(
              pick(random, "http", "https"),
              pick(random, "a.test", "b.test", "c"),
              80 + random.nextInt(3),
              path(random, "x", "%79", "z", ""));
      Optional<Route> best =
          all.stream().filter(route -> route.pattern.matches(call)).min(Comparator.naturalOrder());
      assertThat(routes.find(call, "GET")).isEqualTo(best.map(Route::destination).orElse(null));
    }
  }

  private static Route route(String name, String pattern) {
    return new Route(name, MatchPattern.parse(pattern), Collections.emptyList(), SqlPattern.ANY);
  }

  private static String path(Random random, String... segments) {
    return Stream.generate(() -> "/" + pick(random, segments))
        .limit(random.nextInt(4))
        .collect(Collectors.joining());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
