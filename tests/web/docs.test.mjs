// Follows docs/browser.md in an empty folder: in Node, under Vite, and in a browser with no bundler.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { constants } from "hoversim";
import { launch, TIMEOUT_MS } from "./browser.mjs";
import { ROOT, readSource, scratch, serve, TOOL } from "./support.mjs";

const VITE = join(ROOT, "examples/web/node_modules/.bin/vite");
const TSC = join(ROOT, "examples/web/node_modules/.bin/tsc");
const TARBALL = `hoversim-${constants.VERSION}.tgz`;
/** A fenced block, with the name of a file if the line before it ends in one. */
const BLOCK = /(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```$/gms;

const folder = scratch("project");
mkdirSync(folder);
copyFileSync(join(ROOT, "build-web", TARBALL), join(folder, TARBALL));
const env = {
  ...process.env,
  PATH: `${dirname(TOOL)}:${process.env.PATH}`,
  npm_config_offline: "true",
};
const run = (program, words) =>
  execFileSync(program, words, { cwd: folder, env, encoding: "utf8" });

const browser = await launch();
after(() => browser.close());

async function assertPageVerifies(program, words) {
  const { url, stop } = await serve(program, words, {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(url);
    await Promise.race([page.getByText("The replay verifies.").waitFor(), failure]);
  } finally {
    stop();
  }
}

test("the commands and the programs of the manual run", () => {
  const blocks = [...readSource("docs/browser.md").toString().matchAll(BLOCK)];
  let output = "";
  for (const [, name, language, code] of blocks) {
    if (language === "sh") output += run("sh", ["-ec", code]);
    else if (language === "text") assert.ok(output.includes(code), `${code} is not in ${output}`);
    else writeFileSync(join(folder, name), code);
  }
  assert.ok(blocks.length >= 5);
});

test("the package's types need neither the DOM's nor Node's", () => {
  const source = `import { load } from "hoversim";
    const world = (await load()).createWorld({ seed: 1n });
    // @ts-expect-error
    world.addBike("tank");`;
  writeFileSync(join(folder, "typed.mts"), source);
  run(TSC, ["typed.mts", "--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"]);
});

test("its page works under Vite's development server", () =>
  assertPageVerifies(VITE, ["--host", "127.0.0.1", "--port", "0"]));

test("its page works with no bundler", () => {
  const plain = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  return assertPageVerifies("python3", plain);
});
