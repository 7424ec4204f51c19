import assert from "node:assert/strict";
import { test } from "node:test";
import { settingsFrom } from "../viewer/settings.js";
import { settingsStore } from "./stored-settings.js";

function store(text: string) {
  const items = new Map([["roadlens.settings", text]]);
  Object.assign(globalThis, { localStorage: { getItem: items.get.bind(items), setItem: items.set.bind(items) } });
  return items;
}

await test("a store that is broken, or of another version, gives the defaults", () => {
  for (const text of ["{", "null", JSON.stringify({ version: 2, settings: { theme: "dark" } })]) {
    store(text);
    assert.deepEqual(settingsFrom(settingsStore.read()), settingsFrom({}));
  }
  assert.equal(settingsFrom({}).theme, "system");
});

await test("a value that is not understood costs only itself", () => {
  store(JSON.stringify({ version: 1, settings: { tab: "layers", theme: "pink", layers: 7, colourRange: [null] } }));
  assert.deepEqual(settingsFrom(settingsStore.read()), { ...settingsFrom({}), tab: "layers" });
});

await test("a change is stored beside the settings that are there", () => {
  const items = store('{"version":1,"settings":{"tab":"outline"}}');
  settingsStore.write({ theme: "dark" });
  assert.equal(items.get("roadlens.settings"), '{"version":1,"settings":{"tab":"outline","theme":"dark"}}');
});
