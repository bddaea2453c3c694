package outrigger.engine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DestinationsTest {
  private final World world = new World("");
  private final Set<String> names = new TreeSet<>();

  @BeforeEach
  void keepTwo() {
    world.configure(
        "max-discovered = 2, defaults.http { deadline = 1s, breaker.consecutive-failures = 1 }");
    world.destinations.listen(
        new Destinations.Listener() {
          @Override
          public void added(Destination destination) {
            names.add(destination.name());
          }

          @Override
          public void removed(Destination destination) {
            names.remove(destination.name());
          }
        });
  }

  @Test
  void idleHostsMakeRoomAndABusyOneIsSpared() {
    Destination regular = world.of("regular");
    for (int i = 0; i < 100; i++) {
      assertThat(world.of("regular")).isSameAs(regular);
      world.of("host" + i);
    }
    assertThat(names).containsExactly("d", "http://host99:80", "http://regular:80");
  }

  @Test
  void oneWithACallAnOpenBreakerOrAnOverrideIsKept() {
    world.configure("max-discovered = 3, destinations.\"http://tuned:80\".deadline = 5s");
    assertThat(world.of("tuned").policies().deadline).isEqualTo(SECONDS.toNanos(5));
    new Caller(world.of("busy")).startElsewhere();
    new Caller(world.of("sick")).startElsewhere().call.attemptEnded(Outcome.FAILURE);

    Destination overflow = world.of("new");
    assertThat(overflow.name()).isEqualTo("other");
    assertThat(names).hasSize(5);
    new Caller(overflow).startElsewhere().call.attemptEnded(Outcome.FAILURE);
    Caller next = new Caller(overflow).startElsewhere();
    world.pass(1000);
    assertThat(next.aborts).hasValue(1);
  }

  @Test
  void aCallKeepsItsDeadlineThoughItsDestinationWasEvictedUnderIt() {
    Destination evicted = world.of("first");
    world.configure("max-discovered = 0");
    assertThat(names).containsExactly("d");
    Caller caller = new Caller(evicted).startElsewhere();
    world.pass(1000);
    assertThat(caller.aborts).hasValue(1);
  }
}
