// Builds and serves the page as a user does, then lints and tests. `./dev test-web` runs it.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, readSource, serve } from "./support.mjs";

const here = join(ROOT, "tests/web");

function run(program, words, options) {
  const { status } = spawnSync(program, words, { cwd: here, stdio: "inherit", ...options });
  if (status !== 0) process.exit(1);
}

const { url, stop } = await serve(join(ROOT, "dev"), ["play", "--port", "0"]);
const { version } = JSON.parse(readSource("bindings/js/package.json"));
run("npm", [
  "install",
  "--no-save",
  "--no-audit",
  "--no-fund",
  join(ROOT, `build-web/hoversim-${version}.tgz`),
]);
run(join(here, "node_modules/.bin/biome"), ["ci", "--error-on-warnings"], { cwd: ROOT });

const reporters = ["spec", "./count.mjs"].flatMap((name) => [
  `--test-reporter=${name}`,
  "--test-reporter-destination=stdout",
]);
const files = readdirSync(here).filter((name) => name.endsWith(".test.mjs"));
run(process.execPath, ["--test", "--test-concurrency=2", ...reporters, ...files], {
  env: { ...process.env, HSIM_PAGE: url },
});
stop();
