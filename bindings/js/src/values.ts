// Arguments that the library's objects share.
import { tagOf, wanted } from "./error.js";
import type { Input } from "./layout.js";

export type Bytes = ArrayBuffer | ArrayBufferView;

export function toBytes(place: string, value: Bytes): Uint8Array {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wanted(place, "an ArrayBuffer or a typed array", value);
}

export function toFloats(place: string, value: Float32Array): Float32Array {
  if (value instanceof Float32Array) return value;
  throw wanted(place, "a Float32Array", value);
}

/** A promise, a map or a buffer has no members of its own, and would pass for an empty struct. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  return tagOf(value) === "[object Object]";
}

/** One struct. A pointer would also take a list or raw bytes, which might be too short. */
export function one<T>(place: string, value: T): T {
  if (isPlain(value)) return value;
  throw wanted(place, "a plain object", value);
}

/** `base`, with the members that `changes` has at any depth. */
export function overlay<T>(base: T, changes: Input<T>): Input<T> {
  if (!isPlain(base) || !isPlain(changes)) return changes ?? (base as Input<T>);
  const changed = Object.entries(changes).map(([key, value]) => [key, overlay(base[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Runs a function that prints in the manner of snprintf(): once to measure, and once to write. */
export function printed(
  print: (text: Uint8Array | null, capacity: number, length: number[]) => void,
): string {
  const length = [0];
  print(null, 0, length);
  const text = new Uint8Array((length[0] ?? 0) + 1);
  print(text, text.length, length);
  return new TextDecoder().decode(text.subarray(0, -1));
}
