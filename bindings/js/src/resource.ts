/// <reference lib="esnext.disposable" preserve="true" />
// The lifetimes of the library's objects.
import { wanted } from "./error.js";
import type { Address } from "./layout.js";
import type { Module } from "./module.js";

/** A C object. It is freed after the last object that needs it, in whatever order they go. */
class Allocation {
  #users = 1;

  constructor(
    private readonly free: () => void,
    private readonly needs: readonly Allocation[],
  ) {
    for (const needed of needs) needed.#users++;
  }

  release(): void {
    if (--this.#users > 0) return;
    this.free();
    for (const needed of this.needs) needed.release();
  }
}

const forgotten = new FinalizationRegistry((allocation: Allocation): void => allocation.release());

type Destroyer = `hsim_${"track" | "world" | "recorder" | "replay" | "player"}_destroy`;

export class Resource {
  readonly module: Module;
  readonly #allocation: Allocation;
  #address: Address;

  /** With no `destroyer`, the object belongs to one of those that it `needs`. */
  constructor(
    module: Module,
    address: Address,
    destroyer: Destroyer | null,
    ...needs: (Resource | undefined)[]
  ) {
    this.module = module;
    this.#address = address;
    this.#allocation = new Allocation(
      (): void => void (destroyer && module.call(destroyer, address)),
      needs.flatMap((needed) => (needed ? needed.#allocation : [])),
    );
    forgotten.register(this, this.#allocation, this);
  }

  /** For Module.call(). It throws once the object has been disposed. */
  get address(): Address {
    if (!this.#address) throw new Error(`this ${this.constructor.name} has been disposed`);
    return this.#address;
  }

  /** Frees the object now, which the garbage collector would do late. A second call does nothing. */
  dispose(): void {
    if (!this.#address) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#allocation.release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The address of an argument, which must be of that class and from that module. */
export function addressOf(
  value: Resource,
  type: abstract new (...values: never[]) => Resource,
  module: Module,
  place: string,
): Address {
  if (!(value instanceof type) || value.module !== module)
    throw wanted(place, `a ${type.name} from the same load()`, value);
  return value.address;
}
