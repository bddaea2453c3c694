package outrigger.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import outrigger.config.Layers;
import outrigger.config.Policies;
import outrigger.config.Settings;
import outrigger.config.Warnings;
import outrigger.config.match.Address;
import outrigger.config.read.Layer;
import outrigger.config.read.Overrides;
import outrigger.config.schema.Mode;
import outrigger.config.schema.Protocol;
import outrigger.suggest.Draft;

class DraftTest {
  @TempDir Path folder;
  private final World world = new World("");
  private Layer written = Layer.EMPTY;

  private static Address at(String host, String path) {
    return Address.http("https", host, 443, path);
  }

  private void calls(int times, Address address, int toHeaders, int inBody, boolean endless) {
    for (int i = 0; i < times; i++) {
      StagedCall call =
          new StagedCall(
              new Abortable() {
                @Override
                public Runnable expire() {
                  return null;
                }

                @Override
                public Address address() {
                  return address;
                }
              });
      Destination destination = world.destinations.of(address, "GET");
      call.start(destination, destination.policies(), Admission.REQUIRED);
      world.pass(toHeaders);
      call.stopAlarm();
      call.beginBody(endless);
      call.beginRead();
      world.pass(inBody);
      call.endRead(StagedCall.Read.END, true);
    }
  }

  /** Every draft must load, with no warning. */
  private Settings draft() throws IOException {
    String text = Draft.of(world.destinations, written);
    Path file = Files.write(folder.resolve("draft.conf"), text.getBytes(UTF_8));
    Layers layers = Layers.load(file.toString(), new Properties());
    assertThat(layers.error()).as(text).isEmpty();
    assertThat(Warnings.of(layers.settings())).as(text).isEmpty();
    assertThat(layers.settings().mode()).isEqualTo(Mode.SHADOW);
    return layers.settings();
  }

  private Policies draftFor(Address address) throws IOException {
    Settings settings = draft();
    return settings.policies(settings.routes().find(address, "GET"), Protocol.HTTP);
  }

  @Test
  void aDeadlineIsAFewTimesTheTailAndAQuietDestinationGetsNothing() throws Exception {
    calls(100, at("pay.test", "/"), 600, 0, false);
    calls(99, at("rare.test", "/"), 600, 0, false);

    assertThat(draft().named()).containsExactly("https://pay.test:443");
    assertThat(draftFor(at("pay.test", "/")).deadline).isEqualTo(SECONDS.toNanos(2));
    assertThat(Draft.of(world.destinations, written))
        .contains("Nothing is proposed for https://rare.test:443 (99 of");
  }

  @Test
  void theBulkheadHasRoomForThePeak() throws Exception {
    List<Caller> atOnce = Stream.generate(world::start).limit(100).collect(Collectors.toList());
    atOnce.forEach(caller -> caller.call.attemptEnded(Outcome.SUCCESS));
    assertThat(draft().policies("d", Protocol.HTTP).bulkhead.maxConcurrent).isBetween(200, 400);
  }

  @Test
  void longPollsDownloadsAndStreamsBecomeDestinationsOfTheirOwn() throws Exception {
    calls(5, at("a.test", "/users/17/poll?key=s3cret"), 30_000, 0, false);
    calls(5, at("a.test", "/files/x9f3k2"), 50, 20_000, false);
    calls(1, at("a.test", "/events"), 50, 60_000, true);
    calls(200, at("a.test", "/users/17"), 50, 0, false);

    assertThat(draftFor(at("a.test", "/users/18")).deadline).isEqualTo(SECONDS.toNanos(1));
    assertThat(draftFor(at("a.test", "/users/18/poll")).deadline)
        .isBetween(SECONDS.toNanos(60), SECONDS.toNanos(90));
    assertThat(draftFor(at("a.test", "/files/other")).deadline).isZero();
    assertThat(draftFor(at("a.test", "/files/other")).idleTimeout).isPositive();
    assertThat(draftFor(at("a.test", "/events")).deadline).isZero();
    assertThat(Draft.of(world.destinations, written)).doesNotContain("s3cret", "x9f3k2");
  }

  @Test
  void aDestinationThatIsSlowThroughoutOrOnlyNowAndThenStaysWhole() throws Exception {
    calls(100, at("slow.test", "/ask"), 8000, 0, false);
    calls(3, at("blip.test", "/ask"), 2000, 0, false);
    calls(1000, at("blip.test", "/ask"), 10, 0, false);
    assertThat(draft().named())
        .containsExactlyInAnyOrder("https://slow.test:443", "https://blip.test:443");
  }

  @Test
  void aDiscoveredDestinationKeepsItsStateUnderTheDraft() throws Exception {
    calls(100, at("10.0.0.7", "/"), 10, 0, false);
    world.destinations.apply(draft());
    assertThat(world.destinations.of(at("10.0.0.7", "/"), "GET").successes()).isEqualTo(100);
    assertThat(draft().named()).containsExactly("https://10.0.0.7:443");
  }

  @Test
  void whatIsWrittenStaysHoweverFewCallsItHas() throws Exception {
    written =
        Overrides.read(
            "max-discovered = 9, defaults.http.retry {}\n"
                + "destinations.api { match = a.test, attempt-timeout = 5s }\n"
                + "destinations.reports { match = a.test/reports, deadline = 1m }");
    world.destinations.apply(new Settings(written));
    calls(100, at("a.test", "/"), 10, 0, false);

    assertThat(draft().render())
        .isEqualTo(new Settings(written.under(Overrides.read("mode = shadow"))).render());
    assertThat(Draft.of(world.destinations, written))
        .contains("# proposed: deadline = 1s", "TAKE CARE");
  }

  @Test
  void aPathThatOnlySometimesStreamsKeepsTimeForItsOtherAnswers() throws Exception {
    calls(1, at("a.test", "/chat"), 50, 9000, true);
    calls(100, at("a.test", "/chat"), 60_000, 0, false);
    assertThat(draftFor(at("a.test", "/chat")).attemptTimeout).isGreaterThan(SECONDS.toNanos(100));
  }
}
