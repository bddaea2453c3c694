package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;
import outrigger.hook.Hook;

/**
 * Applies a template to each hooked method of a class, and copies the rest as it is. It adds no
 * member, so it can retransform a loaded class, and it never looks at another class.
 */
final class Weaver extends ClassVisitor {
  private static final int NOT_HOOKABLE =
      Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_SYNTHETIC;

  private final List<Hook> hooks;
  private final HookTable table;

  /** By name and descriptor. A class file gives it before the code, but ASM only after. */
  private final Map<String, Integer> maxLocals;

  private String owner = "";
  private boolean hasFrames;

  private Weaver(
      @Nullable ClassWriter writer,
      List<Hook> hooks,
      HookTable table,
      Map<String, Integer> maxLocals) {
    super(Opcodes.ASM9, writer);
    this.hooks = hooks;
    this.table = table;
    this.maxLocals = maxLocals;
  }

  /** Gives null where the class has none of the methods. */
  static byte @Nullable [] weave(byte[] classFile, List<Hook> hooks, HookTable table) {
    ClassReader reader = new ClassReader(classFile);
    Map<String, Integer> maxLocals = survey(reader, hooks, table);
    if (maxLocals.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(new Weaver(writer, hooks, table, maxLocals), ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  /** Whether the class has a method that the hook covers. */
  static boolean finds(Hook hook, byte[] classFile, HookTable table) {
    return !survey(new ClassReader(classFile), Collections.singletonList(hook), table).isEmpty();
  }

  private static Map<String, Integer> survey(
      ClassReader reader, List<Hook> hooks, HookTable table) {
    Map<String, Integer> maxLocals = new HashMap<>();
    reader.accept(
        new Weaver(null, hooks, table, maxLocals),
        ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return maxLocals;
  }

  @Override
  public void visit(
      int version,
      int access,
      String name,
      @Nullable String signature,
      @Nullable String parent,
      String @Nullable [] interfaces) {
    owner = name;
    hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, exceptions);
    Hook hook = (access & NOT_HOOKABLE) == 0 ? hookOf(name, descriptor) : null;
    if (hook == null || (hook.kind == Hook.Kind.FAILURE && (access & Opcodes.ACC_STATIC) != 0)) {
      return writer;
    }
    String method = name + descriptor;
    if (writer == null) {
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitMaxs(int stack, int locals) {
          maxLocals.put(method, locals);
        }
      };
    }
    Signature types = new Signature(owner, access, descriptor);
    int number = table.numberOf(hook);
    switch (hook.kind) {
      case LAST_ARGUMENT:
        return new ArgumentTemplate(writer, types, number);
      case FAILURE:
        return new FailureTemplate(writer, types, number, hasFrames);
      default:
        return new AroundTemplate(
            writer,
            types,
            number,
            hook.kind == Hook.Kind.AROUND_ALL,
            requireNonNull(maxLocals.get(method)),
            hasFrames);
    }
  }

  private @Nullable Hook hookOf(String name, String descriptor) {
    for (Hook hook : hooks) {
      if (hook.covers(name, descriptor)) {
        return hook;
      }
    }
    return null;
  }
}
