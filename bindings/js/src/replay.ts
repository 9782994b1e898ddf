import { HoversimError } from "./error.js";
import type { Difference, Divergence, ReplayInfo } from "./generated.js";
import type { Address } from "./layout.js";
import type { Module } from "./module.js";
import { addressOf, Resource } from "./resource.js";
import { Track } from "./track.js";
import { WorldView } from "./world-view.js";

const MAX_DIFFERENCES = 32;

export type Verification =
  { ok: true } | { ok: false; message: string; divergence: Divergence; differences: Difference[] };

/** Watches one world and keeps all that happens to it. */
export class Recorder extends Resource {
  /** The replay so far. Recording goes on. If it has stopped, at its size limit or for want of
   * memory, this throws; with `partial` it gives the replay up to that point. */
  bytes({ partial = false }: { partial?: boolean } = {}): Uint8Array<ArrayBuffer> {
    const start: [Address] = [0];
    const size: [number] = [0];
    try {
      this.module.call("hsim_recorder_get_bytes", this.address, start, size);
    } catch (error) {
      if (!partial || !start[0]) throw error;
    }
    return this.module.copy(start[0], size[0]);
  }
}

/** An opened recording. Its methods need a `track` only if the replay does not hold its own. */
export class Replay extends Resource {
  get info(): ReplayInfo {
    return this.module.call("hsim_replay_info", this.address);
  }

  /** Simulates it again, and compares every tick. A replay that cannot be played at all throws. */
  verify(track?: Track): Verification {
    const found = new Array<Divergence>(1);
    const differences = new Array<Difference>(MAX_DIFFERENCES);
    const def = this.#defFor(track);
    try {
      this.module.call(
        "hsim_replay_verify",
        this.address,
        def,
        found,
        differences,
        MAX_DIFFERENCES,
      );
      return { ok: true };
    } catch (error) {
      if (!(error instanceof HoversimError) || error.status !== "desync") throw error;
      const divergence = found[0] as Divergence;
      differences.splice(divergence.differenceCount);
      return { ok: false, message: error.message, divergence, differences };
    }
  }

  /** A player that stands at the first tick. */
  play(track?: Track): Player {
    const address = this.module.call("hsim_player_create", this.address, this.#defFor(track));
    return new Player(this.module, address, this, track);
  }

  /** Runs its commands on this release, and returns the new replay's bytes. */
  rerecord(track?: Track): Uint8Array<ArrayBuffer> {
    const address = this.module.call("hsim_replay_rerecord", this.address, this.#defFor(track));
    const recorder = new Recorder(this.module, address, "hsim_recorder_destroy");
    try {
      return recorder.bytes();
    } finally {
      recorder.dispose();
    }
  }

  #defFor(track: Track | undefined): { track: Address } {
    return { track: track ? addressOf(track, Track, this.module, "track") : 0 };
  }
}

/** A world that is driven by a replay. */
export class Player extends Resource {
  /** It is disposed with the player. */
  readonly world: WorldView;

  constructor(module: Module, address: Address, replay: Replay, track: Track | undefined) {
    super(module, address, "hsim_player_destroy", replay, track);
    this.world = new WorldView(module, module.call("hsim_player_world", address), false, this);
  }

  override dispose(): void {
    this.world.dispose();
    super.dispose();
  }

  /** From the replay's firstTick to its lastTick. */
  get tick(): number {
    return this.module.call("hsim_player_tick", this.address);
  }

  /** Plays one tick, whose events the world then holds. It throws at the last tick. */
  step(): void {
    this.module.call("hsim_player_step", this.address);
  }

  /** Goes to a tick, backward or forward. The state is exact, wakes and all. */
  seek(tick: number): void {
    this.module.call("hsim_player_seek", this.address, tick);
  }
}
