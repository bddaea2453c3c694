package outrigger.management;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.management.MBeanNotificationInfo;
import javax.management.Notification;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ObjectName;
import outrigger.support.DaemonThreads;
import outrigger.support.Event;
import outrigger.support.InternalErrors;
import outrigger.support.Workers;

/** Sends events as JMX notifications, on a thread that a slow listener may hold up. */
final class Notifier implements Consumer<Event> {
  private static final int MAX_WAITING = 1000;
  private static final MBeanNotificationInfo KINDS =
      new MBeanNotificationInfo(
          new String[] {Event.BREAKER, Event.SETTINGS, Event.ABORT, Event.FAULT, Event.ALERT},
          Notification.class.getName(),
          "A change of a breaker or of the settings, an abort, or an alert that begins or ends.");

  private final Map<ObjectName, NotificationBroadcasterSupport> emitters =
      new ConcurrentHashMap<>();
  private final AtomicInteger waiting = new AtomicInteger();
  private final AtomicLong sequence = new AtomicLong();
  private final Executor thread;

  Notifier(InternalErrors errors) {
    thread = new DaemonThreads("notifications", errors).queueing(1);
  }

  NotificationBroadcasterSupport emitterFor(ObjectName name) {
    return emitters.computeIfAbsent(name, none -> new NotificationBroadcasterSupport(KINDS));
  }

  void forget(ObjectName name) {
    emitters.remove(name);
  }

  /** One that is dropped leaves a gap in the sequence. */
  @Override
  public void accept(Event event) {
    long number = sequence.incrementAndGet();
    if (waiting.get() < MAX_WAITING) {
      waiting.incrementAndGet();
      thread.execute(
          () -> {
            waiting.decrementAndGet();
            send(event, number, BeanNames.AGENT);
            if (event.destination != null) {
              send(event, number, BeanNames.of(event.destination));
            }
          });
    }
  }

  private void send(Event event, long number, ObjectName source) {
    NotificationBroadcasterSupport emitter = emitters.get(source);
    if (emitter != null) {
      Notification notification =
          new Notification(event.type, source, number, event.epochMillis, event.text);
      notification.setUserData(event.destination);
      Workers.callBack(() -> emitter.sendNotification(notification));
    }
  }
}
