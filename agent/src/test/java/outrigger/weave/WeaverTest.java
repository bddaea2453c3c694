package outrigger.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import outrigger.hook.Adapter;
import outrigger.hook.Answer;
import outrigger.hook.Interception;
import outrigger.hook.Interception.Then;
import outrigger.hook.Library;
import outrigger.hook.Refusal;
import outrigger.hook.Services;
import outrigger.support.InternalErrors;
import outrigger.support.Log;
import outrigger.support.OwnClasses;

/**
 * Weaves a sample class, and runs it through the verifier and the dispatcher to scripted adapters.
 */
@ParameterizedClass
@ValueSource(ints = {Opcodes.V1_2, Opcodes.V1_8})
class WeaverTest {
  @Parameter int classVersion;

  private final InternalErrors errors =
      new InternalErrors(new Log(new PrintStream(new ByteArrayOutputStream())));
  private Object sample;

  @BeforeAll
  static void defineBridge() throws Exception {
    Object lookup =
        MethodHandles.class
            .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
            .invoke(null, Object.class, MethodHandles.lookup());
    byte[] bridge =
        Files.readAllBytes(Paths.get("target/classes/" + AroundTemplate.BRIDGE + ".class"));
    MethodHandles.Lookup.class
        .getMethod("defineClass", byte[].class)
        .invoke(lookup, (Object) bridge);
  }

  @Test
  void anAdapterSeesTheArgumentsAndTheResultAndCanLeaveThemAlone() throws Exception {
    List<Object> seen = new ArrayList<>();
    weave(
        (point, self, first, second) ->
            (returned, thrown) -> {
              Collections.addAll(seen, self, first, second, returned);
              return Then.PROCEED;
            });
    assertThat(call("sum", 2L, 0.5)).isEqualTo(2.5);
    assertThat(seen).containsExactly(null, 2L, 0.5, 2.5);
    assertThatThrownBy(() -> call("fail", true)).hasRootCauseMessage("its own");
  }

  @Test
  void aRepeatRunsTheBodyAgainWithTheArgumentsAsGiven() throws Exception {
    Iterator<Then> verdicts = Arrays.asList(Then.REPEAT, Then.REPEAT, Then.PROCEED).iterator();
    weave((point, self, first, second) -> (returned, thrown) -> verdicts.next());
    assertThat(call("countDown", 5L, "name")).isEqualTo(1L);
    assertThat(bodyRuns()).containsExactly("name", "name", "name");
  }

  @Test
  void anAnswerOrARefusalTakesThePlaceOfTheBody() throws Exception {
    weave(
        (point, self, first, second) -> {
          if (first instanceof Boolean) {
            throw new Refusal(new IOException("refused"));
          }
          return new Answer(-3);
        });
    assertThat(call("countDown", 5L, "name")).isEqualTo(-3L);
    assertThatThrownBy(() -> call("fail", false)).hasRootCauseMessage("refused");
    assertThat(bodyRuns()).isEmpty();
    assertThat(errors.count()).isZero();
  }

  @Test
  void aFailureHookSeesOnlyWhatIsThrownAndCanReplaceIt() throws Exception {
    List<Object> seen = new ArrayList<>();
    weave(
        (point, self, first, second) -> {
          seen.add(self);
          if (((Throwable) first).getMessage().contains("replace")) {
            throw new Refusal(new IOException("replaced"));
          }
          return null;
        });
    assertThat(call("parse", "7")).isEqualTo(7);
    assertThatThrownBy(() -> call("parse", "keep"))
        .hasRootCauseInstanceOf(NumberFormatException.class);
    assertThatThrownBy(() -> call("parse", "replace")).hasRootCauseMessage("replaced");
    assertThat(seen).containsExactly(sample, sample);
  }

  @ParameterizedTest
  @ValueSource(strings = {"intercept", "enter", "exit"})
  void aBugCostsProtectionAndTheCallRunsOnce(String where) throws Exception {
    Faulty adapter = new Faulty(where);
    weave(adapter);
    assertThat(call("countDown", 5L, "name")).isEqualTo(1L);
    assertThatThrownBy(() -> call("fail", true)).hasRootCauseMessage("its own");
    assertThat(bodyRuns()).containsExactly("name", "ran");
    assertThat(errors.count()).isEqualTo(2);
    assertThat(adapter.abandoned).isEqualTo(where.equals("intercept") ? 0 : 2);
  }

  @ParameterizedTest
  @CsvSource({"nowhere, replaced", "argument, given"})
  void theLastArgumentIsReplacedUnlessThatFails(String bugIn, String seen) throws Exception {
    weave(new Faulty(bugIn));
    assertThat(call("echo", 1, "given")).isEqualTo(seen);
  }

  @Test
  void aPrimitiveArgumentIsReplacedToo() throws Exception {
    weave(
        new Adapter() {
          @Override
          public Interception intercept(Enum<?> point, Object self, Object first, Object second) {
            return null;
          }

          @Override
          public Object argument(Enum<?> point, Object given) {
            return (Long) given + 1;
          }
        });
    assertThat(call("twice", 20L)).isEqualTo(42L);
  }

  @Test
  void anAdapterCanSeeAllTheArguments() throws Exception {
    weave((point, self, first, second) -> new Answer(Arrays.toString((Object[]) first)));
    assertThat(call("join", 1L, "two", true)).isEqualTo("[1, two, true]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"enter", "exit"})
  void cleanUpThatHasNoStackLeftIsDoneByTheNextHook(String where) throws Exception {
    Faulty adapter = new Faulty(where);
    adapter.outOfStack = true;
    weave(adapter);
    assertThat(call("countDown", 5L, "name")).isEqualTo(1L);
    assertThat(adapter.abandoned).isZero();
    adapter.outOfStack = false;
    call("sum", 1L, 1.0);
    assertThat(adapter.abandoned).isEqualTo(2);
  }

  private void weave(Adapter adapter) throws Exception {
    String name = Sample.class.getName();
    Library library =
        new Library("sample") {
          {
            around(name, Then.PROCEED, "sum(", "countDown(J", "fail(Z)V");
            onFailure(name, Then.PROCEED, "parse(");
            lastArgument(name, Then.PROCEED, "echo(", "twice(");
            aroundAll(name, Then.PROCEED, "join(");
          }

          @Override
          public Adapter newAdapter(Services services) {
            return adapter;
          }
        };
    HookTable table = new HookTable(Collections.singletonList(library));
    Dispatcher.install(new Dispatcher(table, new Services(null, errors, null)));
    byte[] woven = Weaver.weave(inVersion(OwnClasses.bytesOf(name)), library.hooks(), table);
    sample =
        new ClassLoader(null) {
          final Class<?> type = defineClass(name, woven, 0, woven.length);
        }.type.getConstructor().newInstance();
  }

  private byte[] inVersion(byte[] classFile) {
    ClassWriter writer = new ClassWriter(0);
    ClassVisitor downgrade =
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public void visit(
              int version,
              int access,
              String name,
              String signature,
              String parent,
              String[] interfaces) {
            super.visit(classVersion, access, name, signature, parent, interfaces);
          }
        };
    new ClassReader(classFile)
        .accept(downgrade, classVersion == Opcodes.V1_2 ? ClassReader.SKIP_FRAMES : 0);
    return writer.toByteArray();
  }

  private Object call(String name, Object... arguments) throws Exception {
    return Stream.of(sample.getClass().getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .get()
        .invoke(sample, arguments);
  }

  private List<Object> bodyRuns() {
    return new ArrayList<>((List<?>) ((Supplier<?>) sample).get());
  }

  private static final class Faulty implements Adapter, Interception {
    private final String bugIn;
    int abandoned;
    boolean outOfStack;

    Faulty(String bugIn) {
      this.bugIn = bugIn;
    }

    @Override
    public Interception intercept(Enum<?> point, Object self, Object first, Object second) {
      return unlessBuggy("intercept", this);
    }

    @Override
    public Object argument(Enum<?> point, Object given) {
      return unlessBuggy("argument", "replaced");
    }

    @Override
    public void enter() {
      unlessBuggy("enter", null);
    }

    @Override
    public Object exit(Object returned, Throwable thrown) {
      return unlessBuggy("exit", Then.PROCEED);
    }

    @Override
    public void abandon() {
      if (outOfStack) {
        throw new StackOverflowError();
      }
      abandoned++;
    }

    private <T> T unlessBuggy(String step, T result) {
      if (step.equals(bugIn)) {
        throw new NoSuchFieldError("a bug");
      }
      return result;
    }
  }
}
