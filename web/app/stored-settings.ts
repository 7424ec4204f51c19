import type { StoredSettings } from "../viewer/settings.js";
import type { SettingsStore } from "../viewer/ui-state.js";

const KEY = "roadlens.settings";
/** The version changes only when a setting gets another meaning. Settings may be added without changing it. */
const VERSION = 1;

/** Returns no settings if storage is refused or holds something else. */
function storedSettings(): StoredSettings {
  try {
    const { version, settings } = JSON.parse(localStorage.getItem(KEY) ?? "") as Record<string, unknown>;
    return version === VERSION && typeof settings === "object" ? { ...settings } : {};
  } catch {
    return {};
  }
}

/** Only the changed settings are written, so a link or another tab does not overwrite the others. */
function storeSettings(changes: StoredSettings): void {
  const settings = { ...storedSettings(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, settings }));
  } catch {
    // The settings then last until the page is closed.
  }
}

export const settingsStore: SettingsStore = { read: storedSettings, write: storeSettings };
