package outrigger.weave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Turns a method into this, in bytecode that is valid from Java 1.2 on:
 *
 * <pre>{@code
 * Object token = Bridge.enter(hook, this, first, second);
 * boolean skip = Bridge.skipsBody(token);
 * do {
 *   try { returned = skip ? null : body(arguments as given); } catch (Throwable t) { thrown = t; }
 *   result = Bridge.exit(returned, thrown, token);   // throws what the application is to see
 * } while (result == Bridge.REPEAT);
 * return (T) result;
 * }</pre>
 *
 * The token and a copy of the arguments live in new locals above the method's own. Like any
 * compiler's output, the method must have only its result on the stack when it returns.
 */
final class AroundTemplate extends MethodVisitor {
  static final String BRIDGE = "java/lang/OutriggerBridgeV1";

  private static final String OBJECT = "java/lang/Object";
  static final String THROWABLE = "java/lang/Throwable";
  private static final String AN_OBJECT = "L" + OBJECT + ";";
  static final String ENTER = "(I" + AN_OBJECT + AN_OBJECT + AN_OBJECT + ")" + AN_OBJECT;
  private static final String SKIPS_BODY = "(" + AN_OBJECT + ")Z";
  private static final String EXIT =
      "(" + AN_OBJECT + "L" + THROWABLE + ";" + AN_OBJECT + ")" + AN_OBJECT;

  /** The hook, {@code this}, an array twice, an index, and two slots before they are boxed. */
  private static final int STACK_NEEDED = 7;

  private final Signature signature;
  private final int hook;
  private final boolean passesAll;
  private final int tokenSlot;
  private final boolean hasFrames;
  private final Label body = new Label();
  private final Label exit = new Label();

  AroundTemplate(
      MethodVisitor writer,
      Signature signature,
      int hook,
      boolean passesAll,
      int maxLocals,
      boolean hasFrames) {
    super(Opcodes.ASM9, writer);
    this.signature = signature;
    this.hook = hook;
    this.passesAll = passesAll;
    this.hasFrames = hasFrames;
    tokenSlot = maxLocals;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    copyArguments(0, tokenSlot + 1);
    mv.visitLdcInsn(hook);
    int first = signature.hasThis ? 1 : 0;
    loadBoxedOrNull(first - 1);
    if (passesAll) {
      loadArray(first);
    } else {
      loadBoxedOrNull(first);
    }
    loadBoxedOrNull(first + 1);
    callBridge("enter", ENTER);
    mv.visitInsn(Opcodes.DUP);
    mv.visitVarInsn(Opcodes.ASTORE, tokenSlot);
    callBridge("skipsBody", SKIPS_BODY);
    mv.visitJumpInsn(Opcodes.IFEQ, body);
    mv.visitInsn(Opcodes.ACONST_NULL);
    leaveBody();
    mark(body, signature.asFrame());
    mv.visitInsn(Opcodes.NOP); // the body may begin with a frame of its own
  }

  @Override
  public void visitInsn(int opcode) {
    if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      Boxing.box(mv, signature.returned);
      leaveBody();
    } else {
      super.visitInsn(opcode);
    }
  }

  @Override
  public void visitFrame(
      int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
    frame(Arrays.asList(locals).subList(0, localCount), Arrays.copyOf(stack, stackCount));
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label threw = new Label();
    Label done = new Label();
    mark(threw, Collections.emptyList(), THROWABLE);
    mv.visitTryCatchBlock(body, threw, threw, THROWABLE); // last, so the method's own come first
    mv.visitInsn(Opcodes.ACONST_NULL);
    mv.visitInsn(Opcodes.SWAP);

    mark(exit, Collections.emptyList(), OBJECT, THROWABLE);
    mv.visitVarInsn(Opcodes.ALOAD, tokenSlot);
    callBridge("exit", EXIT);
    mv.visitInsn(Opcodes.DUP);
    mv.visitFieldInsn(Opcodes.GETSTATIC, BRIDGE, "REPEAT", AN_OBJECT);
    mv.visitJumpInsn(Opcodes.IF_ACMPNE, done);
    mv.visitInsn(Opcodes.POP);
    copyArguments(tokenSlot + 1, 0);
    mv.visitJumpInsn(Opcodes.GOTO, body);

    mark(done, Collections.emptyList(), OBJECT);
    Boxing.unbox(mv, signature.returned);
    mv.visitInsn(signature.returned.getOpcode(Opcodes.IRETURN));
    int argumentSlots = signature.slotOf(signature.locals.size());
    super.visitMaxs(Math.max(maxStack, STACK_NEEDED), tokenSlot + 1 + argumentSlots);
  }

  /** Goes to the exit with the result that is on the stack, and nothing thrown. */
  private void leaveBody() {
    mv.visitInsn(Opcodes.ACONST_NULL);
    mv.visitJumpInsn(Opcodes.GOTO, exit);
  }

  private void loadArray(int first) {
    mv.visitLdcInsn(signature.locals.size() - first);
    mv.visitTypeInsn(Opcodes.ANEWARRAY, OBJECT);
    for (int local = first; local < signature.locals.size(); local++) {
      mv.visitInsn(Opcodes.DUP);
      mv.visitLdcInsn(local - first);
      loadBoxedOrNull(local);
      mv.visitInsn(Opcodes.AASTORE);
    }
  }

  private void loadBoxedOrNull(int local) {
    if (local < 0 || local >= signature.locals.size()) {
      mv.visitInsn(Opcodes.ACONST_NULL);
      return;
    }
    Type type = signature.locals.get(local);
    mv.visitVarInsn(type.getOpcode(Opcodes.ILOAD), signature.slotOf(local));
    Boxing.box(mv, type);
  }

  private void copyArguments(int from, int to) {
    for (int local = 0; local < signature.locals.size(); local++) {
      Type type = signature.locals.get(local);
      mv.visitVarInsn(type.getOpcode(Opcodes.ILOAD), from + signature.slotOf(local));
      mv.visitVarInsn(type.getOpcode(Opcodes.ISTORE), to + signature.slotOf(local));
    }
  }

  private void callBridge(String method, String descriptor) {
    mv.visitMethodInsn(Opcodes.INVOKESTATIC, BRIDGE, method, descriptor, false);
  }

  private void mark(Label label, List<Object> locals, Object... stack) {
    mv.visitLabel(label);
    frame(locals, stack);
  }

  /** Writes a frame with the new locals added to the method's own. */
  private void frame(List<Object> ownLocals, Object[] stack) {
    if (!hasFrames) {
      return;
    }
    List<Object> locals = new ArrayList<>(ownLocals);
    int slots = 0;
    for (Object local : ownLocals) {
      slots += Opcodes.LONG.equals(local) || Opcodes.DOUBLE.equals(local) ? 2 : 1;
    }
    locals.addAll(Collections.nCopies(tokenSlot - slots, Opcodes.TOP));
    locals.add(OBJECT);
    locals.addAll(signature.asFrame());
    mv.visitFrame(Opcodes.F_NEW, locals.size(), locals.toArray(), stack.length, stack);
  }
}
