// The package as Node sees it. Node's fetch() reads no files.
import { readFile } from "node:fs/promises";
import { type Bytes, type CompiledModule, type Hoversim, load as loadFrom } from "./index.js";

export * from "./index.js";

export async function load(wasm?: Bytes | CompiledModule): Promise<Hoversim> {
  return loadFrom(wasm ?? (await readFile(new URL("./hoversim.wasm", import.meta.url))));
}
