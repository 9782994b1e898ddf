// What the tests share: the native tool, scratch files and servers.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TOOL = process.env.HSIM_TOOL ?? join(ROOT, "build/hoversim");

const scratchFolder = mkdtempSync(join(tmpdir(), "hoversim-"));
process.on("exit", () => rmSync(scratchFolder, { recursive: true }));

export const scratch = (name) => join(scratchFolder, name);
export const readSource = (path) => readFileSync(join(ROOT, path));

/** Runs the native tool, and throws unless it succeeds. */
export const tool = (...words) => execFileSync(TOOL, words, { encoding: "utf8" });

/** The tool's JSON for a race, with its replay and its last save. */
export function nativeRace(...words) {
  const [replay, save] = [scratch("native.replay"), scratch("native.save")];
  const report = JSON.parse(tool("race", ...words, "--json", "--record", replay, "--save", save));
  return { report, replay: readFileSync(replay), save: readFileSync(save) };
}

/** Starts a server, and waits for it to print its address on loopback. */
export function serve(program, words, options = {}) {
  const server = spawn(program, words, {
    stdio: ["ignore", "pipe", "inherit"],
    ...options,
    env: { ...process.env, NO_COLOR: "1" },
  });
  const stop = () => server.kill();
  process.on("exit", stop);
  return new Promise((resolve, reject) => {
    const lines = [];
    createInterface(server.stdout).on("line", (line) => {
      lines.push(line);
      const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
      if (url) resolve({ url, stop });
    });
    server.on("close", () =>
      reject(new Error(`${program} ended:\n${lines.slice(-60).join("\n")}`)),
    );
  });
}
