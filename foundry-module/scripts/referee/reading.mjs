/** Publishes how the engine says that this game system's sheets are read, for every tab to use. */

import { connection } from "../engine/connection.mjs";
import { setSetting, setting } from "../lib/settings.mjs";

export async function publishReading() {
  const reading = connection.welcome?.reading;
  if (reading && JSON.stringify(reading) !== JSON.stringify(setting("reading"))) await setSetting("reading", reading);
}
