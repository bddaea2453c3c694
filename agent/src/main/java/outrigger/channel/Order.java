package outrigger.channel;

import com.google.gson.JsonObject;

/** What a chaos command wants of its agents, in place of what it wanted before. */
public final class Order {
  public final int number;

  /** A live override, or empty. */
  public final String settings;

  /** After so long the override ends, even if the command has been suspended. */
  public final long millis;

  /** Whether each call goes into the journal, and breakers start afresh. */
  public final boolean isTrial;

  public Order(int number, String settings, long millis, boolean isTrial) {
    this.number = number;
    this.settings = settings;
    this.millis = millis;
    this.isTrial = isTrial;
  }

  Order(JsonObject json) {
    this(
        json.get("number").getAsInt(),
        json.get("settings").getAsString(),
        json.get("millis").getAsLong(),
        json.get("isTrial").getAsBoolean());
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("number", number);
    json.addProperty("settings", settings);
    json.addProperty("millis", millis);
    json.addProperty("isTrial", isTrial);
    return json;
  }
}
