import assert from "node:assert/strict";
import { test } from "node:test";
import { matching } from "./matching.js";

const ACTIONS = [
  { title: "Export", group: "Share", keywords: "convert glTF" },
  { title: "Share a link", group: "Share" },
  { title: "Colour by width", group: "Show" },
];

const titles = (text: string) => matching(ACTIONS, text).map(({ title }) => title);

void test("words match in any order and letter case", () => {
  assert.deepEqual(titles(" WID col "), ["Colour by width"]);
  assert.deepEqual(titles("gltf"), ["Export"]);
  assert.deepEqual(titles("colour link"), []);
});

void test("a title counts for more than a group, and no text lists all", () => {
  assert.deepEqual(titles("share"), ["Share a link", "Export"]);
  assert.deepEqual(titles(""), ["Export", "Share a link", "Colour by width"]);
});
