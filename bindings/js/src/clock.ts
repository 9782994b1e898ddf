import type { Clock } from "./generated.js";
import type { Module } from "./module.js";

/** Turns frame times into whole ticks and a blend. */
export class FrameClock {
  readonly #module: Module;
  readonly #state: [Clock];

  constructor(module: Module, tickRate: number) {
    this.#module = module;
    this.#state = [module.call("hsim_clock", tickRate)];
  }

  /** Takes the seconds since the last frame, and returns the ticks to run: 1/4 s at most. */
  advance(seconds: number): number {
    return this.#module.call("hsim_clock_advance", this.#state, seconds);
  }

  /** The blend at which to draw this frame. */
  get blend(): number {
    return this.#state[0].blend;
  }
}
