// A live world: a race, a study, or the AI's race behind the menu.
import type {
  AiLevel,
  BikeClass,
  BikeId,
  ControlIntent,
  Event,
  FrameClock,
  Hoversim,
} from "hoversim";
import { bikeClasses, constants, type Recorder, type Track, type World } from "hoversim";
import type { Input } from "./input";
import type { Mode, Session } from "./session";

export type RideMode = Exclude<Mode, "watch">;

export interface Choices {
  track: Track;
  bikeClass: BikeClass;
  level: AiLevel;
  laps: number;
}

const RIVALS: Record<RideMode, number> = { menu: 7, race: 7, study: 0 };

export class Ride implements Session {
  readonly world: World;
  readonly subject: BikeId;
  readonly cuts = 0;
  elapsed = 0;
  events: Event[] = [];
  isOver = false;
  /** Called after each tick, with the rider's intent. */
  onTick: ((intent: ControlIntent) => void) | undefined;
  private readonly clock: FrameClock;
  private readonly recorder: Recorder | undefined;

  constructor(
    hsim: Hoversim,
    readonly mode: RideMode,
    { track, bikeClass, level, laps }: Choices,
    private readonly input: Input,
  ) {
    const { hasStart, startPosition, startYaw, gates } = track.info.def;
    const hasCourse = hasStart && gates.length > 0;
    const world = hsim.createWorld({ track, holdSeaState: mode === "study" });
    this.world = world;
    this.clock = hsim.createClock();
    this.recorder = mode === "menu" ? undefined : world.record();

    // The grid is filled in the order of adding, so the rider starts at the back.
    for (let i = 0; hasCourse && i < RIVALS[mode]; i++) {
      const rivalClass = bikeClasses[i % bikeClasses.length] ?? bikeClass;
      world.autoPlay(world.addBike(rivalClass, { moves: hsim.classMoves(rivalClass) }), level);
    }
    const pose = hasStart ? { position: startPosition, yaw: startYaw } : {};
    this.subject = world.addBike(bikeClass, { moves: hsim.classMoves(bikeClass), pose });
    if (mode === "menu") world.autoPlay(this.subject, level);

    if (!hasCourse) world.respawn(this.subject);
    else if (mode === "race") world.startRace({ laps });
    else world.startRace({ laps: constants.MAX_LAPS, countdown: 0 });
  }

  get blend(): number {
    return this.clock.blend;
  }

  advance(seconds: number): void {
    this.elapsed = seconds;
    this.events = [];
    for (let ticks = this.clock.advance(seconds); ticks > 0; ticks--) {
      const intent = this.input.nextIntent(this.world.state(this.subject));
      this.world.setIntent(this.subject, intent);
      this.world.step();
      this.events.push(...this.world.events().items);
      this.onTick?.(intent);
    }
    if (this.mode !== "race") return;
    const hasEnded = this.events.some(
      ({ kind, bike }) => kind === "race_end" || (kind === "finish" && bike === this.subject),
    );
    if (hasEnded && !this.isOver) this.world.autoPlay(this.subject, "casual");
    this.isOver ||= hasEnded;
  }

  respawn(): void {
    this.world.respawn(this.subject);
  }

  replay(): Uint8Array<ArrayBuffer> {
    return this.recorder?.bytes({ partial: true }) ?? new Uint8Array();
  }

  dispose(): void {
    this.recorder?.dispose();
    this.world.dispose();
  }
}
