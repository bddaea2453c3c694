package outrigger.weave;

import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * Turns a method into this, which costs nothing until it throws:
 *
 * <pre>{@code
 * try { body } catch (Throwable t) { Bridge.enter(hook, this, t, null); throw t; }
 * }</pre>
 */
final class FailureTemplate extends MethodVisitor {
  private static final int STACK_NEEDED = 5;

  private final Signature signature;
  private final int hook;
  private final boolean hasFrames;
  private final Label body = new Label();

  FailureTemplate(MethodVisitor writer, Signature signature, int hook, boolean hasFrames) {
    super(Opcodes.ASM9, writer);
    this.signature = signature;
    this.hook = hook;
    this.hasFrames = hasFrames;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    mv.visitLabel(body);
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    Label threw = new Label();
    mv.visitLabel(threw);
    mv.visitTryCatchBlock(body, threw, threw, AroundTemplate.THROWABLE);
    if (hasFrames) {
      mv.visitFrame(
          Opcodes.F_NEW,
          1,
          signature.asFrame().toArray(),
          1,
          new Object[] {AroundTemplate.THROWABLE});
    }
    mv.visitInsn(Opcodes.DUP);
    mv.visitLdcInsn(hook);
    mv.visitInsn(Opcodes.SWAP);
    mv.visitVarInsn(Opcodes.ALOAD, 0);
    mv.visitInsn(Opcodes.SWAP);
    mv.visitInsn(Opcodes.ACONST_NULL);
    mv.visitMethodInsn(
        Opcodes.INVOKESTATIC, AroundTemplate.BRIDGE, "enter", AroundTemplate.ENTER, false);
    mv.visitInsn(Opcodes.POP);
    mv.visitInsn(Opcodes.ATHROW);
    super.visitMaxs(Math.max(maxStack, STACK_NEEDED), maxLocals);
  }
}
