// Calls any function of the C library, by its generated prototype.
import { HoversimError, wanted } from "./error.js";
import type { Functions, Getters, Status } from "./generated.js";
import { layouts, prototypes } from "./generated.js";
import type { Address, Layout, Parameter, Prototype } from "./layout.js";
import { scalar, text } from "./layout.js";
import { type Exports, Memory, toNumber } from "./memory.js";
import { type Bytes, toBytes } from "./values.js";

/** A WebAssembly.Module. That name is missing from a project that has only Node's types. */
export type CompiledModule = object;

const WASI_BAD_DESCRIPTOR = 8;

/** The module has no files and no environment. Its libc still asks, and must hear so. */
function wasiImports(compiled: WebAssembly.Module, memory: () => Memory): WebAssembly.Imports {
  const names = WebAssembly.Module.imports(compiled).map(({ name }) => name);
  return {
    wasi_snapshot_preview1: {
      ...Object.fromEntries(names.map((name) => [name, (): number => WASI_BAD_DESCRIPTOR])),
      environ_get: (): number => 0,
      environ_sizes_get: (...sizes: Address[]): number => {
        for (const size of sizes)
          memory()
            .bytes(size >>> 0, 4)
            .fill(0);
        return 0;
      },
    },
  };
}

/** The C API as it is. As in C, a count must fit its array, and an address must be alive. */
export class Module {
  readonly #exports: Exports;
  readonly #memory: Memory;

  private constructor(exports: Exports) {
    this.#exports = exports;
    this.#memory = new Memory(exports);
  }

  static async instantiate(compiled: CompiledModule): Promise<Module> {
    const imports = wasiImports(compiled, (): Memory => module.#memory);
    const exports = (await WebAssembly.instantiate(compiled, imports)).exports as Exports;
    const module = new Module(exports);
    exports._initialize?.();
    return module;
  }

  /** How many bytes of memory the module has taken. It never gives any back. */
  get memorySize(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Calls a function with all of its arguments but the HsimError. A failure throws. */
  call<Name extends keyof Functions>(
    name: Name,
    ...values: Functions[Name][0]
  ): Functions[Name][1] {
    return this.#call(name, values) as Functions[Name][1];
  }

  /** Calls a function that writes one value through a pointer, and returns that value. */
  get<Name extends keyof Getters>(name: Name, ...values: Getters[Name][0]): Getters[Name][1] {
    const output = new Array<Getters[Name][1]>(1);
    const at = prototypes[name].parameters.findIndex((p) => p !== "error" && p.passed === "out");
    this.#call(name, [...values.slice(0, at), output, ...values.slice(at)]);
    return output[0] as Getters[Name][1];
  }

  /** Zeroed memory, for a struct that points to arrays of the caller's. It lasts until free(). */
  allocate(size: number): Address {
    return this.#memory.allocateLasting(size);
  }

  free(address: Address): void {
    this.#exports.free(address);
  }

  write(address: Address, source: Bytes): void {
    const bytes = toBytes("source", source);
    this.#memory.bytes(address, bytes.length).set(bytes);
  }

  /** A copy of the bytes at an address. */
  copy(address: Address, size: number): Uint8Array<ArrayBuffer> {
    return this.#memory.bytes(address, size).slice();
  }

  #call(name: keyof Functions, values: readonly unknown[]): unknown {
    if (!Object.hasOwn(prototypes, name)) throw wanted("name", "a function of the C API", name);
    const { parameters, result } = prototypes[name];
    const memory = this.#memory;
    return memory.withTemporaries((): unknown => {
      const error = parameters.includes("error") ? memory.allocate(layouts.HsimError.size) : 0;
      const given = parameters.filter((parameter) => parameter !== "error");
      const passed: unknown[] = given.map((parameter, i) => this.#pass(parameter, values[i]));
      // A struct comes back through a hidden first pointer.
      const isStruct = typeof result === "object" && result.kind === "struct";
      const hidden = isStruct ? [memory.allocate(result.size)] : [];
      const all = [...passed];
      if (error) all.splice(parameters.indexOf("error"), 0, error);
      const returned = this.#exports[name]?.(...hidden, ...all) as number;
      given.forEach(({ layout, passed: way }, i) => {
        if (way === "out") this.#copyBack(layout, passed[i] as Address, values[i]);
      });
      this.#throwOnFailure(result, returned, error);
      if (typeof result !== "object") return undefined;
      return isStruct ? memory.read(result, hidden[0] ?? 0) : memory.fromNumber(result, returned);
    });
  }

  #pass({ name, layout, passed }: Parameter, value: unknown): number | bigint {
    const memory = this.#memory;
    if (passed === "value") {
      if (layout === text) return memory.storeText(value, name);
      return layout.kind === "struct"
        ? memory.storeOne(layout, value, name)
        : toNumber(layout, value, name);
    }
    if (value === null) return 0;
    if (ArrayBuffer.isView(value)) return memory.store(layout, value, name);
    if (!Array.isArray(value)) return memory.storeOne(layout, value, name);
    // An array to fill may be empty, or hold what the function is to change.
    const isBlank = passed === "out" && value[0] === undefined;
    return isBlank
      ? memory.allocate(value.length * layout.size)
      : memory.store(layout, value, name);
  }

  #copyBack(layout: Layout, address: Address, output: unknown): void {
    if (ArrayBuffer.isView(output)) {
      const bytes = new Uint8Array(output.buffer, output.byteOffset, output.byteLength);
      bytes.set(this.#memory.bytes(address, bytes.length));
    } else if (Array.isArray(output)) {
      for (let i = 0; i < output.length; i++)
        output[i] = this.#memory.read(layout, address + i * layout.size);
    }
  }

  #throwOnFailure(result: Prototype["result"], returned: number, error: Address): void {
    const { HsimError, HsimStatus } = layouts;
    const memory = this.#memory;
    if (error && memory.read(scalar.Uint32, error + HsimError.members.status.offset)) {
      const { status, message } = memory.read(HsimError, error) as HoversimError;
      throw new HoversimError(status, message);
    }
    if (result === "status" && returned) {
      const status = memory.fromNumber(HsimStatus, returned) as Status;
      throw new HoversimError(status, this.call("hsim_status_message", status) ?? status);
    }
  }
}
