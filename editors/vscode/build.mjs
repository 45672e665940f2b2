// Fills dist/ with the bundled extension, and with the grammar and schemas that live elsewhere in the repository.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
cpSync("../textmate", "dist/textmate", { recursive: true, filter: (path) => !path.endsWith("package.json") });
cpSync("panel", "dist/panel", { recursive: true });
for (const name of ["config", "recording", "proposal"]) {
  cpSync(`../../schema/json/${name}.schema.json`, `dist/schemas/${name}.schema.json`);
}
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});
