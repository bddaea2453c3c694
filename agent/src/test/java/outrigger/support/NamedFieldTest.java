package outrigger.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;

class NamedFieldTest {
  /** Far more than it takes for a field to be read by its offset. */
  private static final int READS = 200_000;

  @SuppressWarnings("unused")
  private static class Narrow {
    private Object link = "narrow";
    private int number = 1;
    private boolean flag = true;
  }

  @SuppressWarnings("unused")
  private static final class Shadowing extends Narrow {
    private final long padding = -1;
    private final Object link = "shadowing";
    private final short number = 2;
    private final boolean flag = false;
  }

  @SuppressWarnings("unused")
  private static final class Renamed {
    private final Object old = new Narrow();
    private final long number = 3;
  }

  @Test
  void eachClassKeepsItsOwnLayoutHoweverOftenItIsRead() throws Exception {
    NamedField link = new NamedField("link");
    NamedField number = new NamedField("number");
    NamedField flag = new NamedField("flag");
    FieldPath path = new FieldPath("gone|old?.link");
    Object[] owners = {new Narrow(), new Shadowing(), new Renamed()};
    Object[] links = {"narrow", "shadowing", "narrow"};
    Random random = new Random(1);
    int wrong = 0;
    for (int i = 0; i < READS; i++) {
      int kind = random.nextInt(owners.length);
      Object owner = owners[kind];
      boolean right =
          number.readNumber(owner) == kind + 1
              && path.read(owner) == links[kind]
              && link.existsIn(owner) == kind < 2
              && (kind == 2
                  || (link.read(owner) == links[kind] && flag.isSet(owner) == (kind == 0)));
      wrong += right ? 0 : 1;
    }
    assertThat(wrong).isZero();
    assertThatThrownBy(() -> link.read(owners[2])).isInstanceOf(NoSuchFieldError.class);
  }

  @Test
  void anOffsetLeadsToTheCurrentValue() throws Exception {
    Narrow owner = new Narrow();
    owner.number = 7;
    assertThat(Offsets.integer(owner, Offsets.of(new NamedField("number").in(Narrow.class))))
        .isEqualTo(7);
  }
}
