import type * as C from "./generated.js";
import { constants } from "./generated.js";
import type { Input } from "./layout.js";
import { Recorder } from "./replay.js";
import { addressOf } from "./resource.js";
import { type Bytes, one, overlay, toBytes } from "./values.js";
import { type BikeId, WorldView } from "./world-view.js";

/** Bikes, their wakes and a race, on one track. */
export class World extends WorldView {
  /** Drops the last step's events, and runs whole ticks. */
  step(ticks: number = 1): void {
    this.module.call("hsim_world_step", this.address, ticks);
  }

  /** Adds a bike of a class, with any `changes` to its def. */
  addBike(bikeClass: C.BikeClass = "racer", changes: Input<C.BikeDef> = {}): BikeId {
    const def = overlay(this.module.call("hsim_bike_def", bikeClass), one("changes", changes));
    return this.module.call("hsim_bike_add", this.address, def);
  }

  removeBike(bike: BikeId): void {
    this.module.call("hsim_bike_remove", this.address, bike);
  }

  /** Sets a bike's controls until they are set again. Those that are left out are let go. */
  setIntent(bike: BikeId, intent: Input<C.ControlIntent>): void {
    this.module.call("hsim_bike_set_intent", this.address, bike, one("intent", intent));
  }

  /** Hands a bike to the AI, or with null takes it back. */
  autoPlay(bike: BikeId, level: C.AiLevel | null): void {
    if (level === null)
      this.module.call("hsim_bike_set_tag", this.address, bike, constants.TAG_AI, false);
    else this.module.call("hsim_bike_auto_play", this.address, bike, level);
  }

  respawn(bike: BikeId): void {
    this.module.call("hsim_bike_respawn", this.address, bike);
  }

  /** Changes the given members of a bike's footprint. */
  setFootprint(bike: BikeId, changes: Input<C.Footprint>): void {
    const footprint = overlay(this.bikeDef(bike).footprint, one("changes", changes));
    this.module.call("hsim_bike_set_footprint", this.address, bike, footprint);
  }

  /** Makes a bike match the bytes of packBike(). */
  correctBike(bike: BikeId, packed: Bytes): void {
    this.module.call("hsim_bike_correct", this.address, bike, { bytes: toBytes("packed", packed) });
  }

  /** Eases the given members of the sea's state over `transition` seconds. */
  setSeaState(changes: Input<C.SeaState>, transition: number = 0): void {
    const state = overlay(this.seaState(), one("changes", changes));
    this.module.call("hsim_world_set_sea_state", this.address, state, transition);
  }

  startRace(def: Input<C.RaceDef> = {}): void {
    this.module.call("hsim_race_start", this.address, one("def", def));
  }

  /** Carries out any command, such as `{ kind: "push", bike, as: { velocity: { y: 5 } } }`. */
  apply(command: Input<C.Command>): void {
    this.module.call("hsim_world_apply", this.address, one("command", command));
  }

  restore(save: Bytes): void {
    const bytes = toBytes("save", save);
    this.module.call("hsim_world_restore", this.address, bytes, bytes.length);
  }

  /** Takes the state of another world, such as a player's, to ride on from there. */
  copy(source: WorldView): void {
    const address = addressOf(source, WorldView, this.module, "source");
    this.module.call("hsim_world_copy", this.address, address);
  }

  reset(): void {
    this.module.call("hsim_world_reset", this.address);
  }

  /** Starts to record from the present state. */
  record(def: Input<C.RecorderDef> = {}): Recorder {
    const address = this.module.call("hsim_recorder_create", this.address, one("def", def));
    return new Recorder(this.module, address, "hsim_recorder_destroy", this);
  }
}
