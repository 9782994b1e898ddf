import { FrameClock } from "./clock.js";
import type * as C from "./generated.js";
import { constants } from "./generated.js";
import type { Address, Input } from "./layout.js";
import type { Module } from "./module.js";
import { Replay } from "./replay.js";
import { addressOf } from "./resource.js";
import { Track } from "./track.js";
import { type Bytes, one, toBytes } from "./values.js";
import { World } from "./world.js";

export type WorldOptions = Omit<Input<C.WorldDef>, "track"> & { track?: Track | undefined };

/** The library. Whatever a def leaves out takes the library's default. */
export class Hoversim {
  /** `module` reaches every function of the C API, for what the classes leave out. */
  constructor(readonly module: Module) {}

  /** The names that builtinTrack() takes. */
  builtinTrackNames(): string[] {
    const names: string[] = [];
    for (;;) {
      const name = this.module.call("hsim_track_builtin_name", names.length);
      if (name === null) return names;
      names.push(name);
    }
  }

  builtinTrack(name: string): Track {
    return this.#track(this.module.call("hsim_track_builtin", name, null));
  }

  generateTrack(def: Input<C.GenerateDef> = {}): Track {
    return this.#track(this.module.call("hsim_track_generate", one("def", def), null));
  }

  /** Reads the track or the model called `name` among `options.files`, with those that it needs. */
  loadTrack(name: string, options: Input<C.LoadOptions>): Track {
    return this.#track(this.module.call("hsim_track_load", name, one("options", options)));
  }

  /** Reads a track's JSON, or a glTF model. */
  parseTrack(source: string | Bytes, options: Input<C.LoadOptions> = {}): Track {
    const isText = typeof source === "string";
    const bytes = isText ? new TextEncoder().encode(source) : toBytes("source", source);
    return this.#track(
      this.module.call("hsim_track_parse", bytes, bytes.length, one("options", options)),
    );
  }

  createTrack(def: Input<C.TrackDef> = {}): Track {
    return this.#track(this.module.call("hsim_track_create", one("def", def)));
  }

  /** A world with no bikes. With no track, it has the default sea and no course. */
  createWorld(options: WorldOptions = {}): World {
    const { track } = one("options", options);
    const def = { ...options, track: track ? addressOf(track, Track, this.module, "track") : 0 };
    return new World(this.module, this.module.call("hsim_world_create", def), true, track);
  }

  /** Opens a replay of any release. The bytes need not be trusted. */
  openReplay(source: Bytes): Replay {
    const bytes = toBytes("source", source);
    const address = this.module.call("hsim_replay_open", bytes, bytes.length, null);
    return new Replay(this.module, address, "hsim_replay_destroy");
  }

  createClock(tickRate: number = constants.DEFAULT_TICK_RATE): FrameClock {
    return new FrameClock(this.module, tickRate);
  }

  /** The bits of the moves that King Tide gives a class, for a bike's `moves`. */
  classMoves(bikeClass: C.BikeClass): number {
    return this.module.call("hsim_bike_class_moves", bikeClass);
  }

  /** The rotation that turns a bike's axes into the world's. */
  orientation(pose: Input<C.Pose>): C.Quat {
    return this.module.call("hsim_pose_orientation", one("pose", pose));
  }

  /** An intent as the eight bytes that cross a network. */
  packIntent(intent: Input<C.ControlIntent>): Uint8Array {
    return this.module.get("hsim_intent_pack", one("intent", intent)).bytes;
  }

  unpackIntent(packed: Bytes): C.ControlIntent {
    return this.module.get("hsim_intent_unpack", { bytes: toBytes("packed", packed) });
  }

  #track(address: Address): Track {
    return new Track(this.module, address, "hsim_track_destroy");
  }
}
