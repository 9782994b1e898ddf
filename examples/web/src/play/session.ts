import type { BikeId, Event, WorldView } from "hoversim";

export type Mode = "menu" | "race" | "study" | "watch";

/** What the scene and the HUD draw: a ride, or a replay that is playing. */
export interface Session {
  readonly mode: Mode;
  readonly world: WorldView;
  /** The bike that the camera follows, if the world has any. */
  readonly subject: BikeId | undefined;
  /** How far this frame lies between the last two ticks. */
  readonly blend: number;
  /** The simulated seconds that this frame covered, and what happened in them. */
  readonly elapsed: number;
  readonly events: readonly Event[];
  /** It rises at each jump in time, after which nothing should be carried over. */
  readonly cuts: number;
}
