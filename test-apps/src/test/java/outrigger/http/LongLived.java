package outrigger.http;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import outrigger.kit.Expect;

/** Every current client, kept in a {@link Resident} from one request to the next. */
public final class LongLived {
  private static final Map<Clients, Client> CLIENTS = new LinkedHashMap<>();

  private LongLived() {}

  /** The clients by what each got: the body, or the start of the error's message. */
  public static Map<String, List<Clients>> getWithEach(String url) throws Exception {
    Map<Clients, Future<String>> calls = new LinkedHashMap<>();
    for (Clients kind : Clients.http1().filter(Clients::isCurrent).collect(Collectors.toList())) {
      Client client = clientOf(kind);
      calls.put(kind, Expect.inBackground(() -> client.get(url).text()));
    }
    Map<String, List<Clients>> outcomes = new TreeMap<>();
    for (Map.Entry<Clients, Future<String>> call : calls.entrySet()) {
      outcomes
          .computeIfAbsent(outcomeOf(call.getValue()), none -> new ArrayList<>())
          .add(call.getKey());
    }
    return outcomes;
  }

  static long count() {
    return Clients.http1().filter(Clients::isCurrent).count();
  }

  private static synchronized Client clientOf(Clients kind) throws Exception {
    if (!CLIENTS.containsKey(kind)) {
      CLIENTS.put(kind, kind.create());
    }
    return CLIENTS.get(kind);
  }

  private static String outcomeOf(Future<String> call) {
    try {
      return Expect.result(call);
    } catch (Exception e) {
      return String.valueOf(e.getMessage()).replaceFirst(";.*", "");
    }
  }
}
