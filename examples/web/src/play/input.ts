// Turns the keyboard and a gamepad into intents and actions.
import { type BikeState, type ControlIntent, constants } from "hoversim";

export type Action = "pause" | "confirm" | "respawn" | "camera";

/** Keys are named by their place, so WASD is the same four keys in every layout. Each control also
 * has a button of the standard gamepad. */
const CONTROLS = {
  forward: { keys: ["KeyW", "ArrowUp"], button: 7 },
  back: { keys: ["KeyS", "ArrowDown"], button: 6 },
  left: { keys: ["KeyA", "ArrowLeft"], button: 14 },
  right: { keys: ["KeyD", "ArrowRight"], button: 15 },
  noseUp: { keys: ["KeyQ"], button: 13 },
  noseDown: { keys: ["KeyE"], button: 12 },
  boost: { keys: ["ShiftLeft", "ShiftRight"], button: 0 },
  drift: { keys: ["Space"], button: 5 },
  trick: { keys: ["KeyF"], button: 2 },
};
const ACTION_KEYS: Record<string, Action> = { Escape: "pause", KeyR: "respawn", KeyC: "camera" };
const ACTION_BUTTONS: Record<number, Action> = { 9: "confirm", 3: "respawn", 8: "camera" };

const DEAD_ZONE = 0.12;
/** A key is all or nothing, so its steering is eased in over a sixth of a second. */
const STEER_PER_TICK = 0.1;
/** The tuck is fastest at this lean, and loses speed past it. */
const KEY_PITCH = 0.8;
/** Below this, the brake becomes reverse. */
const REVERSE_SPEED_M_S = 2;

const clamp = (value: number, limit: number): number => Math.max(-limit, Math.min(value, limit));

/** Whether the focused element has its own use for a key. Sliders and buttons leave letters alone. */
function belongsToFocus({ target, code }: KeyboardEvent): boolean {
  if (code === "Escape") return false;
  if (target instanceof HTMLSelectElement) return true;
  const isControl = target instanceof HTMLInputElement || target instanceof HTMLButtonElement;
  return isControl && (code === "Space" || code.startsWith("Arrow"));
}

export class Input {
  private readonly held = new Set<string>();
  /** Keys that went down since the last tick, so that a tap between two ticks still counts. */
  private readonly tapped = new Set<string>();
  private buttons: number[] = [];
  private axes: readonly number[] = [];
  private steer = 0;

  constructor(private readonly onAction: (action: Action) => void) {
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    // The release of a key goes to whichever window has the focus by then.
    addEventListener("blur", () => {
      this.held.clear();
      this.tapped.clear();
    });
  }

  pollGamepad(): void {
    // Some systems list a mouse or a keyboard as a gamepad, ahead of the real one.
    const pads = navigator.getGamepads?.().filter((pad) => pad?.connected) ?? [];
    const gamepad = pads.find((pad) => pad?.mapping === "standard") ?? pads[0];
    const before = this.buttons;
    this.buttons = gamepad?.buttons.map(({ value }) => value) ?? [];
    this.axes = gamepad?.axes ?? [];
    this.buttons.forEach((value, index) => {
      const action = ACTION_BUTTONS[index];
      if (action && value > 0 && !before[index]) this.onAction(action);
    });
  }

  /** The intent for one tick. */
  nextIntent({ velocity, yaw }: BikeState): ControlIntent {
    const turn = this.level("right") - this.level("left");
    this.steer += clamp(turn - this.steer, STEER_PER_TICK);
    const back = this.level("back");
    const forwardSpeed = velocity.x * Math.sin(yaw) + velocity.z * Math.cos(yaw);
    const reverses = forwardSpeed < REVERSE_SPEED_M_S;
    const intent = {
      throttle: this.level("forward") - (reverses ? back : 0),
      brake: reverses ? 0 : back,
      steer: this.steer + this.stick(0),
      pitch: KEY_PITCH * (this.level("noseUp") - this.level("noseDown")) + this.stick(1),
      boost: this.level("boost") > 0,
      drift: this.level("drift") > 0,
      hostButtons: this.level("trick") > 0 ? constants.BUTTON_TRICK : 0,
    };
    this.tapped.clear();
    return intent;
  }

  private press(event: KeyboardEvent): void {
    const { code, repeat, ctrlKey, altKey, metaKey } = event;
    if (ctrlKey || altKey || metaKey || belongsToFocus(event)) return;
    const action = ACTION_KEYS[code];
    // Escape would also close the dialog that it opens.
    if (action) event.preventDefault();
    if (repeat) return;
    if (action) this.onAction(action);
    this.held.add(code);
    this.tapped.add(code);
  }

  private level(control: keyof typeof CONTROLS): number {
    const { keys, button } = CONTROLS[control];
    const isDown = keys.some((key) => this.held.has(key) || this.tapped.has(key));
    return isDown ? 1 : (this.buttons[button] ?? 0);
  }

  private stick(axis: number): number {
    const value = this.axes[axis] ?? 0;
    return (value - clamp(value, DEAD_ZONE)) / (1 - DEAD_ZONE);
  }
}
