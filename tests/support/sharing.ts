import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import type { Viewer } from "./viewer.ts";

/** Packs a payload by the format that docs/sharing.md states. */
export function packed(header: object, content: string | Buffer, level?: number) {
  const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), Buffer.from(content)]);
  const body = gzipSync(bytes, { level }).toString("base64url");
  return `1.${String(body.length)}.${body}`;
}

export async function openDialog(viewer: Viewer) {
  await viewer.choose("Share", "Link");
  return viewer.page.getByRole("dialog", { name: "Share" });
}

export async function save(page: Page, button: string, path: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await download.saveAs(path);
  return download.suggestedFilename();
}
