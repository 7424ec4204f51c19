// Writes the manual as pages of the site, with the text that its search box looks through.

import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path/posix";
import GithubSlugger from "github-slugger";
import MarkdownIt from "markdown-it";
import type { Section } from "../../web/manual/section.ts";

const CONTENTS = "docs/README.md";
const NAMES: Partial<Record<string, string>> = { [CONTENTS]: "index", "README.md": "about" };

const markdown = new MarkdownIt();
const { escapeHtml } = markdown.utils;
type Token = ReturnType<typeof markdown.parse>[number];

interface Page {
  address: string;
  tokens: Token[];
  sections: Section[];
  /** Lists the pictures and other files that the page links to. */
  files: string[];
}

/** All pages lie in one folder, and the samples in the one above it. */
function addressOf(path: string): string {
  if (path.startsWith("static/")) return `../${basename(path)}`;
  if (!path.endsWith(".md")) return basename(path);
  const name = NAMES[path] ?? path.replace(/^docs\/|\.md$/g, "").replaceAll(sep, "-");
  return `${name.toLowerCase()}.html`;
}

const plainText = ({ children, content }: Token): string =>
  children?.map((child) => (child.type === "softbreak" ? " " : plainText(child))).join("") ?? content;

/** Points a link or a picture at the site's copy. Gives the path that it named. */
function relink(token: Token, from: string): string[] {
  const key = token.type === "image" ? "src" : "href";
  const [, target, anchor = ""] = /^([^#:]+)(#.*)?$/.exec(token.attrGet(key)?.toString() ?? "") ?? [];
  if (!target) return [];
  const path = join(dirname(from), target);
  token.attrSet(key, addressOf(path) + anchor);
  return [path];
}

/** Headings get the ids that GitHub gives them, so that one link works in both places. */
async function readPage(path: string): Promise<Page> {
  const [address, tokens, slugger] = [
    addressOf(path),
    markdown.parse(await readFile(path, "utf8"), {}),
    new GithubSlugger(),
  ];
  const sections: Section[] = [];
  for (const [index, token] of tokens.entries()) {
    const [before, section, text] = [tokens[index - 1], sections.at(-1), plainText(token)];
    if (before?.type === "heading_open") {
      const id = slugger.slug(text);
      before.attrSet("id", id);
      sections.push({ id: `${address}#${id}`, page: sections[0]?.title ?? text, title: text, text: "" });
    } else if (section && text) section.text += `${text} `;
  }
  const linked = tokens.flatMap(({ children }) => children ?? []).flatMap((token) => relink(token, path));
  return { address, tokens, sections, files: linked.filter((file) => !/^static\/|\.md$/.test(file)) };
}

/** Lists the headings of the contents page, and the first link in each row of its tables. */
function navigation({ tokens }: Page, current: string): string {
  const entry = (token: Token, index: number) => {
    const [link, text] = [token.children?.[0]?.attrGet("href")?.toString(), escapeHtml(plainText(token))];
    if (tokens[index - 1]?.tag === "h2" && token.type === "inline") return `<h2>${text}</h2>`;
    if (!link || tokens[index - 2]?.type !== "tr_open") return "";
    return `<a href="${link}"${link === current ? ' aria-current="page"' : ""}>${text}</a>`;
  };
  return tokens.map(entry).join("");
}

export async function writeManual(folder: string): Promise<void> {
  const found = await readdir("docs", { recursive: true });
  const paths = found.filter((name) => name.endsWith(".md")).map((name) => `docs/${name.replaceAll("\\", sep)}`);
  const pages = await Promise.all([...paths.sort(), "README.md", "CHANGELOG.md"].map(readPage));
  const [contents, template] = [await readPage(CONTENTS), await readFile("web/manual/page.html", "utf8")];
  await mkdir(folder, { recursive: true });
  for (const { address, tokens, sections, files } of pages) {
    const parts: Record<string, string> = {
      title: escapeHtml(sections[0]?.title ?? ""),
      navigation: navigation(contents, address),
      // What may scroll sideways must be within the keyboard's reach.
      content: markdown.renderer.render(tokens, markdown.options, {}).replace(/<(pre|table)>/g, '<$1 tabindex="0">'),
    };
    await writeFile(
      join(folder, address),
      template.replace(/\{(\w+)\}/g, (_, name: string) => parts[name] ?? ""),
    );
    for (const file of files) await copyFile(file, join(folder, addressOf(file)));
  }
  await writeFile(join(folder, "sections.json"), JSON.stringify(pages.flatMap(({ sections }) => sections)));
}
