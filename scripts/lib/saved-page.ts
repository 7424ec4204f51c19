// The app as one page that fetches nothing, to which a map is appended when it is saved.

import { createHash } from "node:crypto";

function replaced(text: string, part: string, by: string): string {
  if (!text.includes(part)) throw new Error(`index.html has no ${part}`);
  return text.replaceAll(part, () => by);
}

/** It comes first and the viewer last, so that a file that is cut anywhere between them says so. */
const CUT_SHORT = `addEventListener("load", () => {
  if (!customElements.get("road-lens")) document.body.innerText = "This file was cut short. Ask for it again.";
})`;

export function savedPage({ page, style, icon, script }: Record<"page" | "style" | "icon" | "script", string>): string {
  // Either would change where the HTML parser takes the script to end. In a script they occur only inside literals.
  const code = script.replace(/<(?=\/script|!--)/gi, "\\x3c");
  const allowed = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(CUT_SHORT)} ${allowed(code)} data: 'wasm-unsafe-eval'`,
    `style-src ${allowed(style)}`,
    "connect-src data: blob:",
    "worker-src blob:",
    "img-src data:",
  ];
  const head = `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" /><script>${CUT_SHORT}</script>`;
  const parts = {
    "<title>": `${head}<title>`,
    "icon.svg": icon,
    '<link rel="stylesheet" href="page.css" />': `<style>${style}</style>`,
    '<script type="module" src="app.js"></script>': "",
    "</body>": `<script type="module">${code}</script></body>`,
  };
  return Object.entries(parts).reduce((text, [part, by]) => replaced(text, part, by), page);
}
