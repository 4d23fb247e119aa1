package dev.solvi.internal.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.solvi.internal.json.JsonReader;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BeanDefaultsTest {
  static class WithASetter {
    int arrears;

    WithASetter() {}

    WithASetter(int arrears, String unused) {
      this.arrears = arrears;
    }

    public void setArrears(int arrears) {
      this.arrears = arrears;
    }
  }

  static class WithAField {
    public int arrears;
  }

  static class Inheriting extends WithASetter {}

  static final class Built {
    final int arrears;

    private Built(int arrears) {
      this.arrears = arrears;
    }

    static Builder builder() {
      return new Builder();
    }

    static final class Builder {
      private int arrears;

      public Builder arrears(int value) {
        arrears = value;
        return this;
      }

      public Built build() {
        return new Built(arrears);
      }
    }
  }

  static class InitialisedToZero {
    public int arrears = 0;
  }

  static class SetByASubclass extends WithASetter {
    SetByASubclass() {
      setArrears(2);
    }
  }

  static class Chained extends WithASetter {
    Chained() {
      super(2, "");
    }
  }

  static class Derived {
    public int arrears;

    public void setHistory(String history) {
      arrears = history.length();
    }
  }

  static class NotingThatItWasSet {
    int arrears;
    boolean known;

    public void setArrears(int arrears) {
      this.arrears = arrears;
      known = true;
    }
  }

  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  static class WrittenWithoutZeros {
    public int arrears;
  }

  private static Object read(String json, Class<?> type) {
    return Binder.standard().reader(Types.of(type)).read(JsonReader.parse(json));
  }

  @ParameterizedTest
  @ValueSource(classes = {WithASetter.class, WithAField.class, Inheriting.class, Built.class})
  void aPrimitiveThatNothingInitialisesMustBeGiven(Class<?> type) {
    assertThatThrownBy(() -> read("{\"arears\": 3}", type))
        .hasMessage("arrears: missing, and an int has no default; is \"arears\" meant to be it?");
    assertThat(read("{\"ARREARS\": 3}", type)).hasFieldOrPropertyWithValue("arrears", 3);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        InitialisedToZero.class,
        Derived.class,
        NotingThatItWasSet.class,
        WrittenWithoutZeros.class
      })
  void aZeroThatMayBeMeantStands(Class<?> type) {
    assertThat(read("{}", type)).hasFieldOrPropertyWithValue("arrears", 0);
  }

  @ParameterizedTest
  @ValueSource(classes = {SetByASubclass.class, Chained.class})
  void aConstructorGivesADefault(Class<?> type) {
    assertThat(read("{}", type)).hasFieldOrPropertyWithValue("arrears", 2);
  }
}
