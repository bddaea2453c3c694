package outrigger.hook;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest {
  private static Copy find(String root, String actualName) {
    return Copy.of(null, root, "okhttp3/RealCall", actualName);
  }

  @ParameterizedTest
  @CsvSource({
    "okhttp3/RealCall, okhttp3/Request",
    "shop/shaded/okhttp3/RealCall, shop/shaded/okhttp3/Request",
    "shop/renamed/RealCall, shop/renamed/Request"
  })
  void theOtherClassesOfACopyHaveMovedWithIt(String actualName, String request) {
    Copy copy = find("okhttp3/", actualName);
    assertThat(copy.nameOf("okhttp3/Request")).isEqualTo(request);
    assertThat(copy.nameOf("java/net/URL")).isEqualTo("java/net/URL");
  }

  @Test
  void aNameThatOnlyEndsAlikeIsNoCopy() {
    assertThat(find("okhttp3/", "shop/SurRealCall")).isNull();
  }

  @Test
  void aLibraryWithoutARootIsNotFollowed() {
    assertThat(find("", "shop/okhttp3/RealCall")).isNull();
  }
}
