// Changes the footprint and the sea under a moving bike, and plots what that does.
import type { ControlIntent } from "hoversim";
import type { Ride } from "../play/ride";
import { element } from "./dom";
import { Plot } from "./plot";

const SEA_TRANSITION_S = 1;

/** The inputs of a fieldset, each named after a member of the struct that it sets. */
function inputsOf(id: string): HTMLInputElement[] {
  return [...element(id, HTMLFieldSetElement).querySelectorAll("input")];
}

function labelSlider(slider: HTMLInputElement): void {
  slider.nextElementSibling?.replaceChildren(slider.valueAsNumber.toFixed(2));
}

/** Shows `values` on a fieldset, and passes each change on. */
function bind(id: string, values: object, change: (members: object) => void): void {
  for (const input of inputsOf(id)) {
    const isSlider = input.type === "range";
    const value = String(Reflect.get(values, input.name));
    if (isSlider) input.value = value;
    else input.checked = input.value === value;
    if (isSlider) labelSlider(input);
    input.oninput = (): void => {
      if (isSlider) labelSlider(input);
      change({ [input.name]: isSlider ? input.valueAsNumber : input.value });
    };
  }
}

export class Study {
  private readonly probes = element("show-probes", HTMLInputElement);
  private readonly autopilot = element("autopilot", HTMLInputElement);
  private readonly pitch = new Plot("pitch", "#ffd23f", 20);
  private readonly roll = new Plot("roll", "#4fe3ff", 45);

  get showsProbes(): boolean {
    return this.probes.checked;
  }

  show(ride: Ride): void {
    const { world, subject } = ride;
    bind("footprint", world.bikeDef(subject).footprint, (to) => world.setFootprint(subject, to));
    // A second change may come while the first is still easing in, so each restates them all.
    const sea = world.seaState();
    bind("sea", sea, (to) => world.setSeaState(Object.assign(sea, to), SEA_TRANSITION_S));

    const handOver = (): void =>
      world.autoPlay(subject, this.autopilot.checked ? "standard" : null);
    this.autopilot.onchange = handOver;
    handOver();

    this.pitch.clear();
    this.roll.clear();
    ride.onTick = ({ throttle }: ControlIntent): void => {
      if (throttle > 0 && this.autopilot.checked) this.autopilot.click();
      const { pitch, roll } = world.state(subject);
      this.pitch.add(-pitch); // The nose rises as the pitch falls.
      this.roll.add(roll);
    };
  }

  update(): void {
    this.pitch.draw();
    this.roll.draw();
  }
}
