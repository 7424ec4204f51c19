// Bundles web/ and copies static/ into dist/.

import { createHash } from "node:crypto";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { relative, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { writeManual } from "./manual.ts";
import { savedPage } from "./saved-page.ts";

const shared = { outdir: "dist", bundle: true, minify: true, target: "es2022", legalComments: "eof" } as const;

async function textOf(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...shared, ...options, write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** A style sheet that a script imports becomes text for its shadow root. */
const stylesAsText: Plugin = {
  name: "styles as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => ({
      contents: await textOf({ entryPoints: [path], target: "esnext" }),
      loader: "text",
    }));
  },
};

/**
 * The bundler makes a chunk for each set of lazy parts that share a module, and many small chunks compress badly. So each
 * part of a feature is made to import all of the viewer, which is there by then anyway.
 */
const oneViewerChunk: Plugin = {
  name: "one viewer chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, importer, path, resolveDir }) =>
      kind === "dynamic-import" && /web.(features|viewer.load)/.test(importer)
        ? { path: relative(".", resolve(resolveDir, path)), namespace: "part" }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "part" }, ({ path }) => ({
      contents: `import "./web/features/index.js"; import "./web/viewer/start.js"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: ".",
    }));
  },
};

const hashOf = (content: Buffer | string) =>
  createHash("sha256").update(content).digest("hex").slice(0, 8).toUpperCase();

/** Its name carries a hash of the content, so that a cache never mixes two builds. Gives its address. */
async function emit(name: string, content: Buffer | string): Promise<string> {
  const hashed = name.replace(".", `-${hashOf(content)}.`);
  await writeFile(`dist/${hashed}`, content);
  return `./${hashed}`;
}

const defined = (values: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

const dataAddress = (type: string, content: Buffer | string) =>
  `data:${type};base64,${Buffer.from(content).toString("base64")}`;

await rm("dist", { recursive: true, force: true });
await cp("static", "dist", { recursive: true });
await cp("index.html", "dist/index.html");
await cp("web/element/embed.html", "dist/embed.html");
await build({ ...shared, entryPoints: { page: "web/app/app.css", frame: "web/element/embed.css" } });

await writeManual("dist/manual");
await build({
  ...shared,
  outdir: "dist/manual",
  format: "esm",
  entryPoints: ["web/manual/search.ts", "web/manual/manual.css"],
});

const served: Record<string, string> = {};
// A saved page needs no copy of itself, and cannot open a baked map, since it fetches nothing.
const inline: Record<string, string> = {
  SAVED_PAGE_ADDRESS: "data:,",
  BAKED_ADDRESS: "data:,",
  BAKED_WORKER_ADDRESS: "data:,",
};

const workers: Record<string, string> = {};
for (const module of ["engine", "baked", "traffic", "tools", "review"]) {
  const constant = `${module.toUpperCase()}_WORKER_ADDRESS`;
  const script = await textOf({
    entryPoints: [`web/engine/worker/${module}.ts`],
    format: "iife",
    define: { "import.meta.url": "self.location.href" },
  });
  served[constant] = await emit(`${module}-worker.js`, script);
  workers[constant] = dataAddress("text/javascript", script);
  inline[constant] ??= workers[constant];
}

for (const [constant, name] of Object.entries({ ENGINE_ADDRESS: "engine", WEBGPU_ADDRESS: "view-webgpu" })) {
  const content = await readFile(`web/generated/${name}_bg.wasm.xz`);
  served[constant] = await emit(`${name}.xz`, content);
  inline[constant] = dataAddress("application/x-xz", content);
}

const LARGE_FILES = {
  BAKED_ADDRESS: "baked_bg.wasm",
  TRAFFIC_ADDRESS: "traffic_bg.wasm",
  TOOLS_ADDRESS: "tools_bg.wasm",
  REVIEW_ADDRESS: "review_bg.wasm",
  WEBGL_ADDRESS: "view-webgl_bg.wasm",
  EPSG_ADDRESS: "epsg.txt",
  ENCODINGS_ADDRESS: "encodings.wasm",
};
for (const [constant, file] of Object.entries(LARGE_FILES)) {
  const content = await readFile(`web/generated/${file}`);
  served[constant] = await emit(file.replace("_bg", ""), content);
  inline[constant] ??= dataAddress("application/gzip", gzipSync(content));
}

const scripts = { format: "esm", plugins: [stylesAsText] } satisfies BuildOptions;
const page = savedPage({
  page: await readFile("index.html", "utf8"),
  style: await readFile("dist/page.css", "utf8"),
  icon: dataAddress("image/svg+xml", await readFile("static/icon.svg")),
  script: await textOf({ ...scripts, entryPoints: ["web/app/app.ts"], define: defined(inline) }),
});
// As text, since some hosts add scripts of their own to HTML.
served.SAVED_PAGE_ADDRESS = await emit("saved-page.txt", page);

await build({
  ...shared,
  ...scripts,
  entryPoints: { roadlens: "web/roadlens.ts", app: "web/app/app.ts", embed: "web/element/embed.ts" },
  splitting: true,
  plugins: [...scripts.plugins, oneViewerChunk],
  define: defined(served),
});

const entries = await readdir("dist", { recursive: true, withFileTypes: true });
const files = entries
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => relative("dist", `${parentPath}/${name}`));
const contents = await Promise.all(files.map((file) => readFile(`dist/${file}`)));
const SITE = { build: hashOf(Buffer.concat(contents)), files };
await build({ ...shared, entryPoints: ["web/offline/service-worker.ts"], define: defined({ SITE }) });

// The Python widget's two scripts come last, since the service worker need not keep them.
const WIDGET = "crate/shells/python/widget";
await build({ ...shared, format: "esm", entryPoints: { widget: `${WIDGET}/widget.ts` } });
// A notebook has no host. So the element is one script, which asks the kernel for modules and holds what workers load.
await build({
  ...shared,
  ...scripts,
  entryPoints: { notebook: "web/roadlens.ts" },
  inject: [`${WIDGET}/fetch.ts`],
  define: defined({
    ...served,
    ...workers,
    EPSG_ADDRESS: dataAddress("text/plain", await readFile("web/generated/epsg.txt")),
    ENCODINGS_ADDRESS: dataAddress("application/wasm", await readFile("web/generated/encodings.wasm")),
    "import.meta.url": "roadlens:/",
  }),
});
