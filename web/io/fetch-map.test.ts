import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchFiles } from "./map-source.js";

const PAGE = new URL("https://site.test/lens/");
const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\nsize 9";

/** Fetches a map as a page on https would. `bodies` holds all that there is, and nothing reaches a network. */
async function fetchFrom(bodies: Record<string, string>, address: string) {
  const fetch = ({ href }: URL) => Promise.resolve(new Response(bodies[href], { status: href in bodies ? 200 : 404 }));
  Object.assign(globalThis, { fetch, location: PAGE, document: { baseURI: PAGE.href } });
  const files = await fetchFiles([address], [], { signal: new AbortController().signal });
  return Promise.all(files.map(async (file) => [file.name, await file.text()]));
}

await test("the page of a file on GitHub or GitLab opens that file, from Git LFS too", async () => {
  const pointer = { "https://raw.githubusercontent.com/acme/maps/main/lfs/ring.xodr": LFS_POINTER };
  for (const [link, content] of Object.entries({
    "https://github.com/acme/maps/blob/main/a%20b/ring.xodr?plain=1#L3":
      "https://raw.githubusercontent.com/acme/maps/main/a%20b/ring.xodr",
    "https://github.com/acme/maps/blob/main/lfs/ring.xodr":
      "https://media.githubusercontent.com/media/acme/maps/main/lfs/ring.xodr",
    "https://gitlab.test/acme/team/maps/-/blob/v2/towns/ring.xodr?ref_type=tags":
      "https://gitlab.test/api/v4/projects/acme%2Fteam%2Fmaps/repository/files/towns%2Fring.xodr/raw?ref=v2&lfs=true",
  })) {
    assert.deepEqual(await fetchFrom({ ...pointer, [content]: "<OpenDRIVE/>" }, link), [["ring.xodr", "<OpenDRIVE/>"]]);
  }
});

await test("an address that gives no map gets a message that says what to do", async () => {
  const bodies = {
    "https://site.test/page.xodr": "\n<!DOCTYPE html><title>Sign in</title>",
    "https://site.test/lfs.xodr": LFS_POINTER,
  };
  for (const [address, message] of [
    ["http://maps.test/ring.xodr", /may not fetch from plain http\. Use an https address/],
    ["/maps/none.xodr", /404, not found\. Check the address/],
    ["/page.xodr", /a web page\. Use the address of the raw file/],
    ["/lfs.xodr", /a Git LFS pointer.*Run git lfs pull/],
    ["http://", /that is not an address/],
  ] as const) {
    await assert.rejects(fetchFrom(bodies, address), message);
  }
});
