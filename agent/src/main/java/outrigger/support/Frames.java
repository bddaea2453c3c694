package outrigger.support;

/** Finds the place in the application's own code from which a call was made. */
public final class Frames {
  private static final String[] PLATFORM = {
    "java.", "javax.", "jakarta.", "jdk.", "sun.", "com.sun.", "kotlin.", "scala.", "groovy."
  };

  /** Clients, drivers, pools and the frameworks over them. Shading may put more in front. */
  private static final String[] LIBRARIES =
      ("org.apache.http. org.apache.hc. org.apache.commons. org.apache.tomcat. org.apache.ibatis."
              + " org.apache.derby. org.apache.cxf. okhttp3. okio. com.squareup. retrofit2. feign."
              + " reactor. io.netty. org.glassfish. org.springframework. org.hibernate. org.jooq."
              + " org.jdbi. org.mybatis. org.eclipse.persistence. org.codehaus.groovy. com.zaxxer."
              + " com.mchange. com.alibaba.druid. com.p6spy. org.postgresql. com.mysql."
              + " org.mariadb. org.h2. org.sqlite. org.hsqldb. oracle.jdbc. oracle.net. oracle.ucp."
              + " com.microsoft.sqlserver. com.ibm.db2. net.sourceforge.jtds. io.opentelemetry."
              + " io.micrometer.")
          .split(" ", -1);

  private Frames() {}

  /** Such as {@code shop.Payments.charge(Payments.java:21)}, or empty where there is none. */
  public static String ofApplication(StackTraceElement[] stack) {
    for (StackTraceElement frame : stack) {
      if (isApplication(frame.getClassName())) {
        String line = frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : "";
        String place = frame.getFileName() == null ? "" : frame.getFileName() + line;
        return Log.printable(
            frame.getClassName() + "." + frame.getMethodName() + "(" + place + ")");
      }
    }
    return "";
  }

  private static boolean isApplication(String className) {
    for (String prefix : PLATFORM) {
      if (className.startsWith(prefix)) {
        return false;
      }
    }
    for (String library : LIBRARIES) {
      if (className.startsWith(library) || className.contains("." + library)) {
        return false;
      }
    }
    return !className.contains("$$") && !OwnClasses.contains(className);
  }
}
