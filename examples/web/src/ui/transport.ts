// The controls of a replay.
import type { Playback } from "../play/playback";
import { element, setText } from "./dom";
import { bikeName, formatTime } from "./format";

/** How far the arrow keys seek, in seconds. The comma and the full stop go by one tick. */
const SEEK_KEYS: Record<string, number> = { ArrowLeft: -2, ArrowRight: 2 };
const STEP_KEYS: Record<string, number> = { Comma: -1, Period: 1 };

export class Transport {
  private readonly scrub = element("scrub", HTMLInputElement);
  private readonly rate = element("rate", HTMLSelectElement);
  private readonly follow = element("follow", HTMLSelectElement);
  private playback: Playback | undefined;
  private listedBikes = "";

  /** `attempt` reports what goes wrong, since a seek can find that a replay is damaged. */
  constructor(private readonly attempt: (change: () => void) => void) {
    element("play", HTMLElement).onclick = (): void => this.togglePlay();
    this.scrub.oninput = (): void => this.change((it) => it.seek(this.scrub.valueAsNumber));
    this.rate.onchange = (): void => this.change((it) => (it.rate = Number(this.rate.value)));
    this.follow.onchange = (): void =>
      this.change((it) => (it.followed = Number(this.follow.value)));
    for (const target of [element("view", HTMLElement), this.scrub])
      target.addEventListener("keydown", (event) => this.press(event));
  }

  show(playback: Playback): void {
    this.playback = playback;
    this.scrub.min = String(playback.startTick);
    this.scrub.max = String(playback.info.lastTick);
    this.rate.value = String(playback.rate);
  }

  update(): void {
    if (!this.playback) return;
    const { world, subject, tick, info, isPlaying } = this.playback;
    const timeAt = (at: number): string => formatTime((at - info.firstTick) / info.tickRate);
    setText("play", isPlaying ? "Pause" : "Play");
    setText("position", `${timeAt(tick)} / ${timeAt(info.lastTick)}`);
    this.scrub.valueAsNumber = tick;

    const bikes = world.bikes();
    if (bikes.join() !== this.listedBikes)
      this.follow.replaceChildren(
        ...bikes.map((id) => new Option(bikeName(world.slot(id)), `${id}`)),
      );
    this.listedBikes = bikes.join();
    if (this.follow.value !== String(subject)) this.follow.value = String(subject);
  }

  private togglePlay(): void {
    this.change((playback) => {
      if (playback.tick === playback.info.lastTick) playback.restart();
      else playback.isPlaying = !playback.isPlaying;
    });
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const [seconds, ticks] = [SEEK_KEYS[event.code] ?? 0, STEP_KEYS[event.code] ?? 0];
    if (event.code === "Space" && !event.repeat) this.togglePlay();
    if (!seconds && !ticks) return;
    this.change((playback) => {
      event.preventDefault();
      playback.isPlaying &&= !ticks;
      playback.seek(playback.tick + seconds * playback.info.tickRate + ticks);
    });
  }

  private change(apply: (playback: Playback) => unknown): void {
    const { playback } = this;
    if (playback && document.body.dataset.mode === "watch") this.attempt(() => apply(playback));
  }
}
