package outrigger.http.okhttp;

import java.util.Map;
import outrigger.http.MadeResponse;

/** Makes a response in any version, and in any package to which that has been moved. */
final class Responses {
  private Responses() {}

  static Object make(MadeResponse made, Object request) throws ReflectiveOperationException {
    Class<?> protocol = beside(request, "Protocol");
    Class<?> mediaType = beside(request, "MediaType");
    Class<?> body = beside(request, "ResponseBody");
    Class<?> type = beside(request, "Response$Builder");
    Object builder = type.getConstructor().newInstance();
    type.getMethod("request", request.getClass()).invoke(builder, request);
    type.getMethod("protocol", protocol).invoke(builder, protocol.getField("HTTP_1_1").get(null));
    type.getMethod("code", int.class).invoke(builder, made.status);
    type.getMethod("message", String.class).invoke(builder, made.reason());
    for (Map.Entry<String, String> header : made.headers.entrySet()) {
      type.getMethod("addHeader", String.class, String.class)
          .invoke(builder, header.getKey(), header.getValue());
    }
    Object contentType =
        mediaType
            .getMethod("parse", String.class)
            .invoke(null, made.headers.getOrDefault("Content-Type", ""));
    type.getMethod("body", body)
        .invoke(
            builder,
            body.getMethod("create", mediaType, byte[].class)
                .invoke(null, contentType, made.body()));
    return type.getMethod("build").invoke(builder);
  }

  private static Class<?> beside(Object request, String name) throws ClassNotFoundException {
    String sibling = request.getClass().getName();
    return Class.forName(
        sibling.substring(0, sibling.lastIndexOf('.') + 1) + name,
        true,
        request.getClass().getClassLoader());
  }
}
