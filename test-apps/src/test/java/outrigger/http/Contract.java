package outrigger.http;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import outrigger.kit.Bean;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/** The base of the contract suite: each of its tests runs once for every client. */
abstract class Contract {
  static final int DEADLINE = 400;
  static final String WITH_DEADLINE = "deadline = " + DEADLINE + "ms";
  static final String LARGER_THAN_ANY_BUFFER = new String(new char[16 << 20]);
  static final String FAST_RETRY = "retry.backoff { initial = 2ms, max = 5ms }";

  private static final Set<String> WARM = ConcurrentHashMap.newKeySet();

  @Parameter Clients kind;
  Client client;
  Server server;
  Bean dep;

  private final List<AutoCloseable> resources = new ArrayList<>();

  @BeforeEach
  void createClient() throws Exception {
    System.out.println("CLIENT=" + kind); // the reports only number them
    client = kind.create();
  }

  @AfterEach
  void closeResources() throws Exception {
    try {
      if (dep != null) {
        Expect.eventually("no call is left in flight", () -> dep.count("InFlight") == 0);
      }
    } finally {
      for (AutoCloseable resource : resources) {
        resource.close();
      }
      client.close();
    }
  }

  <T extends AutoCloseable> T closedAfterwards(T resource) {
    resources.add(resource);
    return resource;
  }

  void given(String policies, Reply... replies) throws Exception {
    given(false, policies, replies);
  }

  /**
   * Starts a server and protects it, once the client's classes are loaded so that no deadline goes
   * on that.
   */
  void given(boolean tls, String policies, Reply... replies) throws Exception {
    if (WARM.add(kind + " " + tls)) {
      client.get(closedAfterwards(new Server(tls, Reply.ok())).url()).text();
    }
    server = closedAfterwards(new Server(tls, replies));
    dep = Bean.protect(server.url(), policies);
  }

  Response get() throws IOException {
    return client.get(server.url());
  }

  Response send(String method, boolean streamed) throws IOException {
    return client.send(new Request(method, server.url()).with("the document", streamed));
  }

  IOException timesOut(ThrowingCallable call) throws ClassNotFoundException {
    return Expect.endsAfter(DEADLINE, kind.timeout(), "deadline of " + DEADLINE + "ms", call);
  }

  static void socketTimesOut(ThrowingCallable call) {
    Expect.endsAfter(
        DEADLINE, SocketTimeoutException.class, "deadline of " + DEADLINE + "ms", call);
  }

  void assumeIs(Trait trait) {
    assumeTrue(kind.is(trait), "only for a client that is " + trait);
  }

  void assumeIsNot(Trait trait) {
    assumeFalse(kind.is(trait), "not for a client that is " + trait);
  }
}
