import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import typescript from "typescript-eslint";

/** The folders of web/, from the bottom up. Each may import only from the rows above its own. */
const LAYERS = [["util"], ["engine", "ui"], ["io"], ["viewer"], ["features"], ["element", "app", "manual"]];

const zones = LAYERS.flatMap((row, level) =>
  row.map((folder) => ({
    target: `web/${folder}`,
    from: LAYERS.slice(level)
      .flat()
      .filter((other) => other !== folder)
      .map((other) => `web/${other}`),
  })),
);

/** A host imports a list of features, and names none itself. */
const hostZone = { target: ["web/element", "web/app"], from: "web/features", except: ["index.ts", "app.ts"] };

export default defineConfig(
  { ignores: ["dist", "target", "test-results", "types", "web/generated"] },
  js.configs.recommended,
  {
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: ["tsconfig.json", "tests/tsconfig.json", "web/offline/tsconfig.json"] },
    },
  },
  {
    files: ["web/**/*.ts"],
    plugins: { "import-x": importX },
    settings: {
      "import-x/extensions": [".ts"],
      "import-x/resolver-next": [createNodeResolver({ extensionAlias: { ".js": [".ts", ".d.ts", ".js"] } })],
    },
    rules: {
      "no-restricted-imports": ["error", { name: "lit", message: "Import lit/html.js, which leaves out LitElement." }],
      "import-x/no-cycle": ["error", { includeTypes: true, ignoreExternal: true }],
      "import-x/no-restricted-paths": ["error", { zones: [...zones, hostZone] }],
    },
  },
);
