// Decides which session runs and which screen shows, and runs one frame.
import type { Hoversim } from "hoversim";
import { noticesOf, openFiles } from "./play/files";
import { type Action, Input } from "./play/input";
import { Playback } from "./play/playback";
import { Ride, type RideMode } from "./play/ride";
import { Stage } from "./scene/stage";
import { FrameCost } from "./ui/cost";
import { download, element, messageOf, say, showMode } from "./ui/dom";
import { Hud } from "./ui/hud";
import { Menu } from "./ui/menu";
import { showResults } from "./ui/results";
import { Study } from "./ui/study";
import { Transport } from "./ui/transport";

/** A longer frame is a stall or a hidden tab, and the rest of it is dropped. */
const MAX_FRAME_S = 0.25;
const CONTEXT_LOST =
  "The browser has taken the graphics away. If they do not come back, reload the page.";

type Command = Action | "menu" | "restart" | "download" | "review";

export class App {
  private readonly input = new Input((action) => this.attempt(() => this.run(action)));
  private readonly hud = new Hud();
  private readonly cost = new FrameCost();
  private readonly study = new Study();
  private readonly transport = new Transport((change) => this.attempt(change));
  private readonly pause = element("pause", HTMLDialogElement);
  private readonly results = element("results", HTMLDialogElement);
  private readonly menu: Menu;
  private readonly stage: Stage;
  private session!: Ride | Playback;

  constructor(
    private readonly hsim: Hoversim,
    gl: WebGL2RenderingContext,
  ) {
    this.stage = new Stage(gl);
    this.menu = new Menu(hsim, {
      start: (mode: RideMode): void => this.attempt(() => this.ride(mode)),
      open: (files: File[]): void => void this.open(files).catch((error) => say(messageOf(error))),
    });
    document.addEventListener("click", ({ target }) => {
      const command = target instanceof HTMLElement && target.dataset.action;
      if (command) this.attempt(() => this.run(command as Command));
    });
    for (const type of ["blur", "visibilitychange"]) addEventListener(type, () => this.interrupt());
    gl.canvas.addEventListener("webglcontextlost", () => {
      this.interrupt();
      say(CONTEXT_LOST);
    });
    gl.canvas.addEventListener("webglcontextrestored", () => say(""));
    this.ride("menu");
  }

  frame(frameTime: number): void {
    this.input.pollGamepad();
    const { session } = this;
    const seconds = Math.min(frameTime, MAX_FRAME_S);
    const began = performance.now();
    this.attempt(() => session.advance(this.pause.open ? 0 : seconds));
    this.stage.update(session, seconds, session.mode === "study" && this.study.showsProbes);
    if (session.elapsed > 0) this.cost.add(performance.now() - began);
    this.stage.draw();

    if (session.mode !== "menu") this.hud.update(session);
    if (session instanceof Playback) this.transport.update();
    else if (session.mode === "study") this.study.update();
    else if (session.mode === "race" && session.isOver) showResults(this.results, session);
  }

  private run(command: Command): void {
    const { session } = this;
    if (command === "camera") this.stage.camera.nextView();
    else if (session.mode === "menu") {
      if (command === "confirm") this.menu.submit();
    } else if (command === "menu") this.ride("menu");
    else if (command === "download") download("race.replay", session.replay());
    else if (command === "review") this.begin(new Playback(this.hsim, session.replay()));
    else if (command === "restart") this.restart();
    else if (command === "respawn") {
      if (session instanceof Ride && !this.pause.open && !this.results.open) session.respawn();
    } else if (this.results.open) this.run(command === "confirm" ? "restart" : "menu");
    else if (this.pause.open) this.pause.close();
    else this.pause.showModal();
  }

  private restart(): void {
    if (this.session instanceof Ride) this.ride(this.session.mode);
    else this.session.restart();
    this.pause.close();
  }

  /** A race waits for a rider who has gone elsewhere. */
  private interrupt(): void {
    if (this.session.mode === "race" && !this.results.open) this.pause.showModal();
  }

  private ride(mode: RideMode): void {
    this.begin(new Ride(this.hsim, mode, this.menu.choices(), this.input));
  }

  private async open(files: File[]): Promise<void> {
    const { replay, track } = await openFiles(this.hsim, files);
    const choices = { ...this.menu.choices(), ...(track && { track }) };
    if (replay) {
      const playback = new Playback(this.hsim, replay, choices.track);
      track?.dispose();
      this.begin(playback);
      say(playback.notice);
    } else if (track) {
      this.begin(new Ride(this.hsim, "menu", choices, this.input));
      this.menu.addTrack(track);
      say(noticesOf(track));
    }
  }

  /** The new session is whole before the old one goes, so a failure loses nothing. */
  private begin(session: Ride | Playback): void {
    const isAnotherMode = session.mode !== this.session?.mode;
    this.session?.dispose();
    this.session = session;
    this.pause.close();
    this.results.close();
    say("");
    this.stage.show(session);
    this.hud.show(session);
    if (session instanceof Playback) this.transport.show(session);
    else if (session.mode === "study") this.study.show(session);
    showMode(session.mode);
    if (session.mode !== "menu") element("view", HTMLElement).focus();
    else if (isAnotherMode) this.menu.focus();
  }

  private attempt(change: () => void): void {
    try {
      change();
    } catch (error) {
      say(messageOf(error));
    }
  }
}
