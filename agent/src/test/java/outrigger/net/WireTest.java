package outrigger.net;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCutReachesTheWireInsideUnlessThatWasOpenedApart(boolean apart) {
    Wire outer = new Wire(null, true);
    Wire inner = new Wire(null, true);
    outer.open();
    if (apart) {
      inner.openApart();
    } else {
      inner.open();
    }
    outer.expire().run();
    inner.leave();
    outer.leave();
    assertThat(inner.isCut()).isEqualTo(!apart);
  }
}
