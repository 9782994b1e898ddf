import { checkLength } from "./error.js";
import type * as C from "./generated.js";
import type { Address, Input } from "./layout.js";
import type { Module } from "./module.js";
import { Resource } from "./resource.js";
import { Track } from "./track.js";
import { one, printed, toFloats } from "./values.js";

export type BikeId = number;

/** Keeps only the wakes that are nearest to (x, z), for a uniform buffer of a fixed size. */
export interface TrailLimit {
  x: number;
  z: number;
  maxTrails: number;
}

/** A world that can be read, sampled and drawn. A `blend` runs from 0, the tick before, to 1. */
export class WorldView extends Resource {
  /** The world's own handle on its track, which is disposed with it. */
  readonly track: Track;

  constructor(module: Module, address: Address, isOwned: boolean, needs?: Resource) {
    super(module, address, isOwned ? "hsim_world_destroy" : null, needs);
    this.track = new Track(module, module.get("hsim_world_get_def", address).track, null, this);
  }

  override dispose(): void {
    this.track.dispose();
    super.dispose();
  }

  get def(): Omit<C.WorldDef, "track"> {
    const { track: _, ...def } = this.module.get("hsim_world_get_def", this.address);
    return def;
  }

  get tick(): number {
    return this.module.call("hsim_world_tick", this.address);
  }

  /** Worlds on one track with equal hashes have equal futures, on every platform. */
  get hash(): bigint {
    return this.module.call("hsim_world_hash", this.address);
  }

  /** What happened during the last step. */
  events(): C.Events {
    return this.module.call("hsim_world_events", this.address);
  }

  seaState(): C.SeaState {
    return this.module.get("hsim_world_get_sea_state", this.address);
  }

  // ---- Bikes ----

  bikes(): BikeId[] {
    const ids = new Array<BikeId>(this.module.call("hsim_world_bikes", this.address, null, 0));
    this.module.call("hsim_world_bikes", this.address, ids, ids.length);
    return ids;
  }

  /** A bike's slot: an index for your own tables. */
  slot(bike: BikeId): number {
    return this.module.call("hsim_bike_slot", bike);
  }

  state(bike: BikeId): C.BikeState {
    return this.module.get("hsim_bike_get_state", this.address, bike);
  }

  pose(bike: BikeId, blend: number = 1): C.Pose {
    return this.module.get("hsim_bike_get_blended_pose", this.address, bike, blend);
  }

  bikeDef(bike: BikeId): C.BikeDef {
    return this.module.get("hsim_bike_get_def", this.address, bike);
  }

  probes(bike: BikeId): C.FootprintSample {
    return this.module.get("hsim_bike_get_probes", this.address, bike);
  }

  trail(bike: BikeId): C.Trail {
    return this.module.get("hsim_bike_get_trail", this.address, bike);
  }

  intent(bike: BikeId): C.ControlIntent {
    return this.module.get("hsim_bike_get_intent", this.address, bike);
  }

  /** The intent that the AI would write on the next tick. */
  suggestIntent(bike: BikeId, level: C.AiLevel): C.ControlIntent {
    return this.module.get("hsim_bike_suggest_intent", this.address, bike, level);
  }

  /** A bike as it crosses a network, for World.correctBike(). */
  packBike(bike: BikeId): Uint8Array {
    return this.module.get("hsim_bike_pack", this.address, bike).bytes;
  }

  // ---- The race ----

  race(): C.RaceState {
    return this.module.get("hsim_race_get_state", this.address);
  }

  progress(bike: BikeId): C.RaceProgress {
    return this.module.get("hsim_race_get_progress", this.address, bike);
  }

  /** The entrants, with the leader first. */
  standings(): C.RaceProgress[] {
    const count = this.module.call("hsim_race_standings", this.address, null, 0);
    const standings = new Array<C.RaceProgress>(count);
    this.module.call("hsim_race_standings", this.address, standings, count);
    return standings;
  }

  // ---- Sampling ----

  /** The water's height, normal and vertical rate, wakes included. */
  waterSample(x: number, z: number, blend: number = 1): C.WaterSample {
    const samples = new Array<C.WaterSample>(1);
    this.module.call("hsim_water_blended_samples", this.address, blend, x, z, samples, null, 1);
    return samples[0] as C.WaterSample;
  }

  /** The water's height at each (x[i], z[i]). This is the fastest way to sample. */
  waterHeights(
    x: Float32Array,
    z: Float32Array,
    heights: Float32Array = new Float32Array(toFloats("x", x).length),
  ): Float32Array {
    const count = toFloats("x", x).length;
    checkLength("z", toFloats("z", z), count);
    checkLength("heights", toFloats("heights", heights), count);
    this.module.call("hsim_water_heights", this.address, x, z, heights, count);
    return heights;
  }

  /** The higher of the water and the first ground at or below `point`. */
  surfaceSample(point: C.Vec3): C.SurfaceSample {
    return this.module.get("hsim_surface_sample", this.address, point);
  }

  /** What a bike's probes would read at a pose. */
  footprintSample(query: Input<C.FootprintQuery>): C.FootprintSample {
    return this.module.get("hsim_footprint_sample", this.address, one("query", query));
  }

  /** The first ground, water or bike that a ray or a sphere touches. */
  cast(cast: Input<C.Cast>, blend: number = 1): C.CastHit {
    return this.module.get("hsim_world_cast", this.address, blend, one("cast", cast), 1);
  }

  // ---- Drawing ----

  /** The bytes to upload for `waterShader`. */
  waterBlock(blend: number = 1, limit?: TrailLimit): Uint8Array<ArrayBuffer> {
    const block = new Uint8Array(this.module.call("hsim_water_block_size", this.address));
    this.module.call("hsim_water_fill_block", this.address, blend, block);
    if (!limit) return block;
    const { x, z, maxTrails } = limit;
    return block.subarray(0, this.module.call("hsim_water_block_trim", block, x, z, maxTrails));
  }

  floatPoses(blend: number = 1): C.GroundPose[] {
    const poses = new Array<C.GroundPose>(this.track.info.floatCount);
    this.module.call("hsim_float_poses", this.address, blend, poses, poses.length);
    return poses;
  }

  platformPoses(blend: number = 1): C.GroundPose[] {
    const poses = new Array<C.GroundPose>(this.track.info.def.platforms.length);
    this.module.call("hsim_platform_poses", this.address, blend, poses, poses.length);
    return poses;
  }

  // ---- Saves ----

  /** All that the world's future depends on, in a form that is the same on every platform. */
  save(): Uint8Array<ArrayBuffer> {
    const save = new Uint8Array(this.module.call("hsim_world_save_size", this.address));
    this.module.call("hsim_world_save", this.address, save, save.length);
    return save;
  }

  /** The whole state, for JSON.stringify(). */
  toJSON(): unknown {
    return JSON.parse(
      printed((...to) => this.module.call("hsim_world_to_json", this.address, ...to)),
    );
  }
}
