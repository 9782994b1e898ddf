import { type AiLevel, type BikeClass, layouts, type Material } from "./generated.js";
import { Hoversim } from "./library.js";
import { type CompiledModule, Module } from "./module.js";
import type { Bytes } from "./values.js";

export type { FrameClock } from "./clock.js";
export { HoversimError } from "./error.js";
export type * from "./generated.js";
export { constants, layouts, waterShader } from "./generated.js";
export type { Address, Input } from "./layout.js";
export type { WorldOptions } from "./library.js";
export type { Player, Recorder, Replay, Verification } from "./replay.js";
export type { Track, Triangles } from "./track.js";
export type { World } from "./world.js";
export type { BikeId, TrailLimit, WorldView } from "./world-view.js";
export type { Bytes, CompiledModule, Hoversim, Module };

// The values of three enums, in order, for menus and tables.
export const bikeClasses: readonly BikeClass[] = [...layouts.HsimBikeClass.names.values()];
export const aiLevels: readonly AiLevel[] = [...layouts.HsimAiLevel.names.values()];
export const materials: readonly Material[] = [...layouts.HsimMaterial.names.values()];

async function fetchModule(): Promise<ArrayBuffer> {
  // Bundlers follow a URL of this form, and copy its file.
  const response = await fetch(new URL("./hoversim.wasm", import.meta.url));
  // A development server answers for a missing file with its page.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`${response.url}: the module is not served there: pass its bytes to load()`);
  return response.arrayBuffer();
}

/** Starts the library, with memory of its own. `wasm` stands in for the package's hoversim.wasm. */
export async function load(wasm?: Bytes | CompiledModule): Promise<Hoversim> {
  const source = wasm ?? (await fetchModule());
  const isCompiled = source instanceof WebAssembly.Module;
  const compiled = isCompiled ? source : await WebAssembly.compile(source as BufferSource);
  return new Hoversim(await Module.instantiate(compiled));
}
