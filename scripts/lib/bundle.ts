// Bundles web/ and copies static/ into dist/.

import { cp, rm } from "node:fs/promises";
import { basename } from "node:path";
import { build, type BuildOptions, type Plugin } from "esbuild";

const shared = {
  outdir: "dist",
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "eof",
  loader: { ".wasm": "file" },
  metafile: true,
} satisfies BuildOptions;

/** A style sheet that a script imports becomes text for its shadow root. */
const stylesAsText: Plugin = {
  name: "styles as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: outputFiles.map((file) => file.text).join(""), loader: "text" };
    });
  },
};

await rm("dist", { recursive: true, force: true });
await cp("static", "dist", { recursive: true });
await cp("index.html", "dist/index.html");
await build({ ...shared, entryPoints: { page: "web/app/app.css" } });

// Names carry a hash of the content, so that a cache never mixes two builds.
const worker = await build({
  ...shared,
  entryPoints: ["web/worker/worker.ts"],
  entryNames: "[name]-[hash]",
  format: "iife",
  define: { "import.meta.url": "self.location.href" },
});
await build({
  ...shared,
  entryPoints: { roadlens: "web/roadlens.ts", app: "web/app/app.ts" },
  format: "esm",
  splitting: true,
  define: { WORKER_SCRIPT: JSON.stringify(basename(Object.keys(worker.metafile.outputs).join())) },
  plugins: [stylesAsText],
});
