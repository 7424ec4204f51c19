import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { linkTo, openData, parseLink, writeLink } from "./link.js";

const RING = readFileSync("tests/maps/ring.xodr", "utf8");

/** Packs a file by the format that docs/sharing.md states. */
function packed(content: string | Buffer, size = content.length): string {
  const header = JSON.stringify({ options: {}, files: [{ name: "ring.xodr", size }] });
  const body = gzipSync(Buffer.concat([Buffer.from(`${header}\n`), Buffer.from(content)])).toString("base64url");
  return `1.${String(body.length)}.${body}`;
}

const open = (data: string) => openData(parseLink(`https://site.test/#data=${data}`));

await test("a link that is cut, damaged, too new or too large says so", async () => {
  const good = packed(RING);
  for (const [data, message] of [
    [good.slice(0, -1), /The link was cut short: it has \d+ of its map's \d+ characters/],
    [good.slice(0, 3), /The link was cut short/],
    [good.slice(0, 300) + (good[300] === "A" ? "B" : "A") + good.slice(301), /The link is damaged/],
    [packed(RING, 5), /The link is damaged/],
    [good.replace("1", "3"), /made by a newer Roadlens/],
    [packed(Buffer.alloc(65 * 2 ** 20)), /over the limit of 64 MiB/],
  ] as const) {
    await assert.rejects(open(data), message);
  }
});

await test("a link opens that a mail program has wrapped, at the end of a sentence", async () => {
  const files = (await open(`${packed(RING).replace(/.{70}/g, "$&%0A")}).`)).sources as File[];
  assert.deepEqual(await Promise.all(files.map(async (file) => [file.name, await file.text()])), [["ring.xodr", RING]]);
});

await test("an address is readable, and parses back to what was written", () => {
  const link = { maps: ["/a b.xodr", "/b.yaml"], isWatched: true, options: { view: "top", route: "1/0/-1 to 2/0/-1" } };
  const address = writeLink("https://site.test/lens/?old#older", link);
  assert.equal(address, "https://site.test/lens/?map=/a+b.xodr&map=/b.yaml&watch#view=top&route=1/0/-1+to+2/0/-1");
  assert.deepEqual(parseLink(address), { ...link, data: undefined, recent: undefined });
});

await test("a link needs a viewer to lead to", async () => {
  await assert.rejects(linkTo(undefined, { files: [], options: {} }), /needs the address of a hosted viewer/);
});

await test("the files of two links have one time only if they have one content", async () => {
  const timeOf = async (text: string) => ((await open(packed(text))).sources[0] as File).lastModified;
  assert.equal(await timeOf(RING), await timeOf(RING));
  assert.notEqual(await timeOf(RING), await timeOf(RING.replace('a="8"', 'a="5"')));
});
