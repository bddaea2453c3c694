package outrigger.http;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import outrigger.kit.Expect;

/**
 * A program that gets each of its URLs through every client at once, and prints the errors. Reactor
 * Netty is left out, since it would ask the machine's name servers by itself.
 */
public final class EveryClient {
  private EveryClient() {}

  public static long count() {
    return kinds().count();
  }

  public static void main(String[] urls) throws Exception {
    List<Client> clients = new ArrayList<>();
    for (Clients kind : kinds().collect(Collectors.toList())) {
      clients.add(kind.create());
    }
    for (String url : urls) {
      List<Future<Throwable>> errors = new ArrayList<>();
      clients.forEach(
          client -> errors.add(Expect.inBackground(() -> catchThrowable(() -> client.get(url)))));
      for (Future<Throwable> error : errors) {
        System.out.println(error.get());
      }
    }
    System.exit(0);
  }

  private static Stream<Clients> kinds() {
    return Clients.all().filter(kind -> kind.isCurrent() && !kind.isReactor());
  }
}
