package outrigger.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** Begins a method with {@code last = (T) Bridge.argument(hook, last);}. */
final class ArgumentTemplate extends MethodVisitor {
  private final Signature signature;
  private final int hook;

  ArgumentTemplate(MethodVisitor writer, Signature signature, int hook) {
    super(Opcodes.ASM9, writer);
    this.signature = signature;
    this.hook = hook;
  }

  @Override
  public void visitCode() {
    super.visitCode();
    int last = signature.locals.size() - 1;
    mv.visitLdcInsn(hook);
    Type type = signature.locals.get(last);
    mv.visitVarInsn(type.getOpcode(Opcodes.ILOAD), signature.slotOf(last));
    Boxing.box(mv, type);
    mv.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        AroundTemplate.BRIDGE,
        "argument",
        "(ILjava/lang/Object;)Ljava/lang/Object;",
        false);
    Boxing.unbox(mv, type);
    mv.visitVarInsn(type.getOpcode(Opcodes.ISTORE), signature.slotOf(last));
  }

  @Override
  public void visitMaxs(int maxStack, int maxLocals) {
    super.visitMaxs(Math.max(maxStack, 3), maxLocals);
  }
}
