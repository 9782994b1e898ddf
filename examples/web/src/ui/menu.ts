// The first screen: what to ride, and files to open.

import type { Hoversim, Track } from "hoversim";
import { type AiLevel, aiLevels, type BikeClass, bikeClasses } from "hoversim";
import type { Choices, RideMode } from "../play/ride";
import { element } from "./dom";

const GENERATED = "generated";
const OPENED = "opened";

interface MenuHandlers {
  start(mode: RideMode): void;
  open(files: File[]): void;
}

function select(id: string, names: readonly string[], chosen?: string): HTMLSelectElement {
  const list = element(id, HTMLSelectElement);
  list.append(...names.map((name) => new Option(name, name, false, name === chosen)));
  return list;
}

export class Menu {
  private readonly form = element("menu", HTMLFormElement);
  private readonly seed = element("seed", HTMLInputElement);
  private readonly laps = element("laps", HTMLInputElement);
  private readonly bikeClass = select("class", bikeClasses);
  private readonly level = select("level", aiLevels, "standard");
  private readonly track: HTMLSelectElement;
  private readonly openedOption = new Option("", OPENED);
  private opened: Track | undefined;
  private made: { key: string; track: Track } | undefined;

  constructor(
    private readonly hsim: Hoversim,
    { start, open }: MenuHandlers,
  ) {
    this.track = select("track", [...hsim.builtinTrackNames(), GENERATED]);
    this.track.onchange = (): void => start("menu");
    this.seed.oninput = (): void => {
      if (this.seed.validity.valid) start("menu");
    };
    this.form.onsubmit = (event: SubmitEvent): void => {
      event.preventDefault();
      start(event.submitter?.id === "study" ? "study" : "race");
    };

    const picker = element("files", HTMLInputElement);
    element("open", HTMLElement).onclick = (): void => picker.click();
    picker.onchange = (): void => {
      open([...(picker.files ?? [])]);
      picker.value = ""; // The same file may be picked again.
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  choices(): Choices {
    this.seed.disabled = this.track.value !== GENERATED;
    return {
      track: (this.track.value === OPENED && this.opened) || this.makeTrack(),
      bikeClass: this.bikeClass.value as BikeClass,
      level: this.level.value as AiLevel,
      laps: this.laps.valueAsNumber,
    };
  }

  /** Offers a track from a file, in place of the last one, and chooses it. */
  addTrack(track: Track): void {
    this.opened?.dispose();
    this.opened = track;
    this.openedOption.text = track.info.def.name || "Opened track";
    this.track.append(this.openedOption);
    this.track.value = OPENED;
    this.seed.disabled = true;
  }

  submit(): void {
    this.form.requestSubmit();
  }

  focus(): void {
    element("race", HTMLElement).focus();
  }

  private makeTrack(): Track {
    const name = this.track.value;
    const seed = this.seed.validity.valid ? this.seed.valueAsNumber : 0;
    const key = `${name} ${seed}`;
    if (this.made?.key === key) return this.made.track;
    const track =
      name === GENERATED
        ? this.hsim.generateTrack({ seed, shore: true })
        : this.hsim.builtinTrack(name);
    this.made?.track.dispose(); // A world that is still on it keeps it alive.
    this.made = { key, track };
    return track;
  }
}
