// Copies values into and out of the module's memory. Nothing that is read points into it, so
// nothing goes stale when it grows.
import { checkLength, HoversimError, wanted } from "./error.js";
import type { Address, Layout, Member, NumberArray, Scalar, Struct } from "./layout.js";
import { scalar } from "./layout.js";
import { isPlain } from "./values.js";

export type Exports = Record<string, (...values: unknown[]) => unknown> & {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: Address): void;
};

type Fields = Record<string, unknown>;
type Elements = Record<number, number | bigint>;

const MAX_SIZE = 2 ** 32 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Checks a value that is no struct or list, and gives the number that C has for it. */
export function toNumber(layout: Layout, value: unknown, place: string): number | bigint {
  if (layout.kind === "bool") {
    if (typeof value !== "boolean") throw wanted(place, "true or false", value);
    return Number(value);
  }
  if (layout.kind === "enum") {
    if (typeof value !== "string" || !Object.hasOwn(layout.values, value))
      throw wanted(place, `one of ${Object.keys(layout.values).join(", ")}`, value);
    return layout.values[value] as number;
  }
  const { range, size } = storageOf(layout);
  if (!range) {
    if (typeof value !== "number") throw wanted(place, "a number", value);
    return value;
  }
  const whole = value as number | bigint;
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || whole < range[0] || whole > range[1])
    throw wanted(place, `an integer from ${range[0]} to ${range[1]}`, value);
  if (typeof value === "number" && !Number.isSafeInteger(value))
    throw wanted(place, "a bigint, since a number so large has lost digits", value);
  return size === 8 ? BigInt(whole) : Number(whole);
}

function storageOf(layout: Layout): Scalar {
  if (layout.kind === "scalar") return layout;
  if (layout.kind === "bool") return scalar.Uint8;
  return layout.kind === "tick" ? scalar.BigUint64 : scalar.Uint32;
}

function lengthOf({ factors = [] }: Member, fields: Fields): number {
  const sizeOf = (factor: number | string): number =>
    Number(typeof factor === "string" ? (fields[factor] ?? 0) : factor);
  return factors.reduce((product: number, factor) => product * sizeOf(factor), 1);
}

function asList(layout: Layout, value: unknown, place: string): ArrayLike<unknown> {
  const isBytes = "item" in layout && layout.item === scalar.Uint8;
  if (isBytes && value instanceof ArrayBuffer) return new Uint8Array(value);
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value))
    return value as ArrayLike<unknown>;
  throw wanted(place, "an array", value);
}

export class Memory {
  readonly #exports: Exports;
  readonly #views = new Map<Scalar, NumberArray>();
  readonly #temporaries: Address[] = [];

  constructor(exports: Exports) {
    this.#exports = exports;
  }

  /** A view that is good only until the next allocation. */
  bytes(address: Address, size: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.#exports.memory.buffer, address, size);
  }

  /** Zeroed memory that lasts until it is freed. */
  allocateLasting(size: number): Address {
    const address = size <= MAX_SIZE ? this.#exports.malloc(size || 1) >>> 0 : 0;
    if (!address) throw new HoversimError("no_memory", `out of memory for ${size} bytes`);
    this.bytes(address, size).fill(0);
    return address;
  }

  /** Zeroed memory that lasts until the end of withTemporaries(). */
  allocate(size: number): Address {
    const address = this.allocateLasting(size);
    this.#temporaries.push(address);
    return address;
  }

  /** Calls may nest, because a getter in an argument may itself call the library. */
  withTemporaries<Result>(run: () => Result): Result {
    const outerCount = this.#temporaries.length;
    try {
      return run();
    } finally {
      for (const address of this.#temporaries.splice(outerCount)) this.#exports.free(address);
    }
  }

  // ---- Reading ----

  read(layout: Layout, address: Address): unknown {
    switch (layout.kind) {
      case "struct":
        return this.#readStruct(layout, address);
      case "union":
        return {}; // Only the struct around it knows which member holds a value.
      case "array":
        return this.readList(layout.item, address, layout.length);
      case "chars":
        return this.#readText(address);
      default:
        return this.fromNumber(layout, this.#load(storageOf(layout), address));
    }
  }

  readList(item: Layout, address: Address, length: number): ArrayLike<unknown> {
    if (item.kind === "scalar")
      return new item.type(this.bytes(address, length * item.size).slice().buffer, 0, length);
    return Array.from({ length }, (_, i) => this.read(item, address + i * item.size));
  }

  /** The value for a number that C stored or returned. */
  fromNumber(layout: Layout, value: number | bigint): unknown {
    // WebAssembly returns every integer as a signed one.
    const isUnsigned = storageOf(layout).range?.[0] === 0n;
    let number = value;
    if (isUnsigned) number = typeof value === "bigint" ? BigInt.asUintN(64, value) : value >>> 0;
    switch (layout.kind) {
      case "bool":
        return number !== 0;
      case "tick":
        return Number(number);
      case "enum":
        return layout.names.get(Number(number));
      case "text":
        return number ? this.#readText(Number(number)) : null;
      case "pointer":
        return number ? this.read(layout.item, Number(number)) : null;
      default:
        return number;
    }
  }

  #readStruct(struct: Struct, address: Address): Fields {
    const fields: Fields = {};
    for (const name in struct.members) {
      const { layout, offset, countOffset } = struct.members[name] as Member;
      const place = address + offset;
      if (countOffset !== undefined && "item" in layout) {
        const start = layout.kind === "pointer" ? this.#loadWord(place) : place;
        fields[name] = this.readList(layout.item, start, this.#loadWord(address + countOffset));
      } else {
        // The lists that have factors are those of meshes, which the library never gives back.
        fields[name] = layout.kind === "pointer" ? [] : this.read(layout, place);
      }
    }
    return fields;
  }

  #readText(address: Address): string {
    const rest = new Uint8Array(this.#exports.memory.buffer, address);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  // ---- Writing ----

  /** A temporary copy of `values`. A typed array is taken as their bytes. */
  store(item: Layout, values: ArrayLike<unknown> | ArrayBufferView, place: string): Address {
    if (ArrayBuffer.isView(values)) {
      const address = this.allocate(values.byteLength);
      const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      this.bytes(address, bytes.length).set(bytes);
      return address;
    }
    const address = this.allocate(values.length * item.size);
    this.#writeList(item, address, values, place);
    return address;
  }

  storeText(value: unknown, place: string): Address {
    if (value === null) return 0;
    if (typeof value !== "string" || value.includes("\0"))
      throw wanted(place, "a string with no NUL", value);
    return this.store(scalar.Uint8, encoder.encode(`${value}\0`), place);
  }

  /** Writes one value, over the defaults of its struct. */
  storeOne(layout: Layout, value: unknown, place: string): Address {
    const address = this.allocate(layout.size);
    if ("defaults" in layout && layout.defaults) this.#exports[layout.defaults]?.(address);
    this.#write(layout, address, value, place);
    return address;
  }

  #write(layout: Layout, address: Address, value: unknown, place: string): void {
    if ("members" in layout) {
      this.#writeStruct(layout, address, value, place);
    } else if (layout.kind === "array") {
      const list = asList(layout, value, place);
      checkLength(place, list, layout.length);
      this.#writeList(layout.item, address, list, place);
    } else if (layout.kind === "text") {
      this.#save(scalar.Uint32, address, this.storeText(value, place));
    } else if (layout.kind === "chars") {
      throw wanted(place, "nothing, as only the library writes it", value);
    } else {
      this.#save(storageOf(layout), address, toNumber(layout, value, place));
    }
  }

  #writeList(item: Layout, address: Address, values: ArrayLike<unknown>, place: string): void {
    for (let i = 0; i < values.length; i++)
      this.#write(item, address + i * item.size, values[i], `${place}[${i}]`);
  }

  #writeStruct(struct: Struct, address: Address, value: unknown, place: string): void {
    if (!isPlain(value)) throw wanted(place, `a ${struct.name}`, value);
    for (const [name, field] of Object.entries(value)) {
      if (!Object.hasOwn(struct.members, name))
        throw wanted(place, `a member of ${struct.name}`, name);
      const member = struct.members[name] as Member;
      const inner = `${place}.${name}`;
      if (field === undefined) continue;
      if (!member.factors && member.countOffset === undefined) {
        this.#write(member.layout, address + member.offset, field, inner);
        continue;
      }
      const list = asList(member.layout, field, inner);
      if (member.factors && list.length > 0) checkLength(inner, list, lengthOf(member, value));
      this.#writeListMember(member, address, list, inner);
    }
  }

  #writeListMember(member: Member, struct: Address, list: ArrayLike<unknown>, place: string): void {
    const { layout, offset, countOffset } = member;
    if (layout.kind === "array") {
      if (list.length > layout.length) checkLength(place, list, layout.length);
      this.#writeList(layout.item, struct + offset, list, place);
    } else if (layout.kind === "pointer") {
      const isExact = layout.item.kind === "scalar" && list instanceof layout.item.type;
      const values = isExact ? list : Array.from(list);
      const start = list.length > 0 ? this.store(layout.item, values, place) : 0;
      this.#save(scalar.Uint32, struct + offset, start);
    }
    if (countOffset !== undefined) this.#save(scalar.Uint32, struct + countOffset, list.length);
  }

  // ---- Numbers ----

  #elements(type: Scalar): Elements {
    let view = this.#views.get(type);
    // Growth leaves the old views empty.
    if (!view?.length) {
      const { buffer } = this.#exports.memory;
      view = new type.type(buffer, 0, buffer.byteLength / type.size);
      this.#views.set(type, view);
    }
    return view;
  }

  #load(type: Scalar, address: Address): number | bigint {
    return this.#elements(type)[address / type.size] as number | bigint;
  }

  #loadWord(address: Address): number {
    return this.#load(scalar.Uint32, address) as number;
  }

  #save(type: Scalar, address: Address, value: number | bigint): void {
    this.#elements(type)[address / type.size] = value;
  }
}
