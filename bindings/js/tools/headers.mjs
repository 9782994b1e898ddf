// Asks clang what the public headers declare, and how wasm32 lays it out.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

function clang(include, flags, code = "") {
  return execFileSync("clang", ["--target=wasm32-wasi", `-I${include}`, ...flags, "-xc", "-"], {
    input: `#include <hoversim.h>\n${code}`,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
}

/** The top-level nodes of clang's syntax tree. */
export function declarations(include) {
  return JSON.parse(clang(include, ["-fsyntax-only", "-Xclang", "-ast-dump=json"])).inner;
}

/** The name and the text of each macro that is a number or a string. */
export function macros(include) {
  return [...clang(include, ["-E", "-dM"]).matchAll(/^#define (HSIM_\w+) (.*[\d"].*)$/gm)]
    .map(([, name, text]) => ({ name, text }))
    .filter(({ name }) => name !== "HSIM_API");
}

/** The values of constant C expressions, read from a module that is compiled to hold them. */
export function evaluate(include, expressions) {
  const folder = mkdtempSync(join(tmpdir(), "hoversim-"));
  try {
    const file = join(folder, "values.wasm");
    const flags = ["-nostdlib", "-Wl,--no-entry", "-Wl,--export=values", "-o", file];
    clang(include, flags, `const double values[] = {${expressions.join(",\n")}};`);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file)));
    return new Float64Array(exports.memory.buffer, exports.values.value, expressions.length);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function children(node, kind) {
  return (node.inner ?? []).filter((child) => child.kind === kind);
}

/** A declaration's own comment, on one line. */
export function commentOf(node) {
  const words = (part) => [part.text ?? "", ...(part.inner ?? []).flatMap(words)];
  return children(node, "FullComment").flatMap(words).join("").replace(/\s+/g, " ").trim();
}
