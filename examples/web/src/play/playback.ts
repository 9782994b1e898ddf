// A replay that plays, pauses and seeks.
import type { BikeId, Event, FrameClock, Hoversim, Player, ReplayInfo } from "hoversim";
import { constants, type Track, type WorldView } from "hoversim";
import type { Session } from "./session";

export class Playback implements Session {
  readonly mode = "watch";
  readonly info: ReplayInfo;
  readonly startTick: number;
  /** What the viewer should know about this replay, or "". */
  readonly notice: string = "";
  followed: BikeId | undefined;
  isPlaying = true;
  rate = 1;
  blend = 1;
  elapsed = 0;
  events: Event[] = [];
  cuts = 0;
  private readonly player: Player;
  private readonly clock: FrameClock;

  /** `spareTrack` serves a replay that does not hold its own. */
  constructor(
    hsim: Hoversim,
    private readonly bytes: Uint8Array<ArrayBuffer>,
    spareTrack?: Track,
  ) {
    let replay = hsim.openReplay(bytes);
    try {
      const { hasTrack, behaviourVersion, libraryVersion } = replay.info;
      const track = hasTrack ? undefined : spareTrack;
      if (behaviourVersion < constants.BEHAVIOUR_VERSION) {
        const rerecorded = replay.rerecord(track);
        replay.dispose();
        replay = hsim.openReplay(rerecorded);
        this.notice = `Release ${libraryVersion} recorded this replay. Its commands are run on today's rules, so the race may differ.`;
      }
      this.info = replay.info;
      this.player = replay.play(track);
    } finally {
      replay.dispose(); // The player keeps what it needs.
    }
    this.clock = hsim.createClock(this.info.tickRate);
    // The bikes that were added as the recording began appear on its second tick.
    if (this.world.bikes().length === 0 && this.tick < this.info.lastTick) this.player.step();
    this.startTick = this.tick;
  }

  get world(): WorldView {
    return this.player.world;
  }

  get tick(): number {
    return this.player.tick;
  }

  /** Bikes may come and go. The first choice is one that a host drove. */
  get subject(): BikeId | undefined {
    const bikes = this.world.bikes();
    if (this.followed !== undefined && bikes.includes(this.followed)) return this.followed;
    this.followed = bikes.find((bike) => !(this.world.state(bike).tags & constants.TAG_AI));
    this.followed ??= bikes[0];
    return this.followed;
  }

  advance(seconds: number): void {
    this.events = [];
    this.elapsed = this.isPlaying ? seconds * this.rate : 0;
    if (!this.isPlaying) return;
    const ticks = Math.min(this.clock.advance(this.elapsed), this.info.lastTick - this.tick);
    this.isPlaying = false; // It stays so if a tick throws.
    for (let i = 0; i < ticks; i++) {
      this.player.step();
      this.events.push(...this.world.events().items);
    }
    this.isPlaying = this.tick < this.info.lastTick;
    this.blend = this.isPlaying ? this.clock.blend : 1;
  }

  seek(tick: number): void {
    this.cuts++;
    this.blend = 1;
    this.player.seek(Math.max(this.startTick, Math.min(tick, this.info.lastTick)));
  }

  restart(): void {
    this.seek(this.startTick);
    this.isPlaying = true;
  }

  replay(): Uint8Array<ArrayBuffer> {
    return this.bytes;
  }

  dispose(): void {
    this.player.dispose();
  }
}
