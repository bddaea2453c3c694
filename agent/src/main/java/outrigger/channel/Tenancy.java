package outrigger.channel;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;

/** The agent's hold on its mailbox. */
final class Tenancy {
  /** A mailbox that is younger may still be about to be locked. */
  private static final long ABANDONED_AFTER_MILLIS = 60_000;

  final Mailbox mailbox;
  private final FileChannel lock;
  private final UserPrincipal owner;

  private Tenancy(Mailbox mailbox) throws IOException {
    this.mailbox = mailbox;
    mailbox.folder.toFile().deleteOnExit();
    mailbox.lock().toFile().deleteOnExit();
    mailbox.create();
    owner = mailbox.owner();
    lock =
        FileChannel.open(mailbox.lock(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
  }

  /** Takes the first place that allows it. */
  static Tenancy begin() throws IOException {
    String name = Mailbox.PREFIX + Identity.own();
    for (String place : Mailbox.places()) {
      try {
        Tenancy made = new Tenancy(new Mailbox(Paths.get(place, name)));
        made.clearAbandoned();
        return made;
      } catch (IOException | InvalidPathException unfit) {
        // The next may do.
      }
    }
    throw new IOException("no folder can be made in any of " + Mailbox.places());
  }

  /** A cleaner of temporary files may have removed it, and somebody else made another since. */
  boolean isIntact() {
    try {
      return mailbox.isPrivate() && mailbox.owner().equals(owner) && Files.exists(mailbox.lock());
    } catch (IOException gone) {
      return false;
    }
  }

  void end() throws IOException {
    lock.close();
    deleteIfOwn(mailbox);
  }

  /** A JVM that is killed leaves its own behind. */
  private void clearAbandoned() {
    File place = mailbox.place().toFile();
    File[] all = place.listFiles((folder, name) -> name.startsWith(Mailbox.PREFIX));
    for (File each : all == null ? new File[0] : all) {
      Mailbox other = new Mailbox(each.toPath());
      try {
        if (each.getName().matches(Mailbox.PREFIX + "\\d+-\\d+")
            && !other.folder.equals(mailbox.folder)
            && System.currentTimeMillis() - each.lastModified() > ABANDONED_AFTER_MILLIS
            && Files.isRegularFile(other.lock(), NOFOLLOW_LINKS)
            && !other.isAttended()) {
          deleteIfOwn(other);
        }
      } catch (IOException ignored) {
        // Another JVM is doing the same.
      }
    }
  }

  private void deleteIfOwn(Mailbox doomed) throws IOException {
    if (doomed.isPrivate() && doomed.owner().equals(owner)) {
      doomed.delete();
    }
  }
}
