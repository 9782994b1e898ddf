// The figures and signs over a race.
import type { BikeState, Event, RaceProgress, RaceState } from "hoversim";
import type { Session } from "../play/session";
import { element, setText } from "./dom";
import { formatPlace, formatTime } from "./format";
import { Minimap } from "./minimap";

const KM_H_PER_M_S = 3.6;
const NEWS_TIME_S = 1.5;

function newsOf({ kind, index, value }: Event, race: RaceState): string | undefined {
  if (kind === "lap" && index < race.laps)
    return index + 1 === race.laps ? "Final lap" : `Lap in ${formatTime(value)}`;
  if (kind === "mini_turbo") return "Mini-turbo";
  return kind === "rescue" ? "Rescued" : undefined;
}

function warningOf(progress: RaceProgress | undefined): string | undefined {
  if (!progress || progress.finished) return undefined;
  if (progress.missedGate) return "Missed gate";
  if (progress.wrongWay) return "Wrong way";
  return progress.offCourse ? "Off course" : undefined;
}

export class Hud {
  private readonly minimap = new Minimap();
  private news = { text: "", timeLeft: 0 };

  show({ world }: Session): void {
    this.minimap.show(world.track);
    this.news.timeLeft = 0;
  }

  update(session: Session): void {
    const { world, subject } = session;
    const race = world.race();
    const state = subject === undefined ? undefined : world.state(subject);
    const progress = world.standings().find(({ bike }) => bike === subject);

    setText("speed", ((state?.speed ?? 0) * KM_H_PER_M_S).toFixed(0));
    element("meter", HTMLProgressElement).value = state?.meter ?? 0;
    setText("place", progress ? formatPlace(progress.place) : "");
    setText("entrants", progress ? `of ${race.entrants}` : "");
    setText("lap", progress ? `Lap ${progress.lap} / ${race.laps}` : "");
    setText("time", progress ? formatTime(progress.time) : "");
    this.updatePointer(session, state, progress);
    if (session.mode !== "study") this.updateBanner(session, race, progress);
    else setText("banner", "");
    this.minimap.update(session);
  }

  private updatePointer({ world }: Session, state?: BikeState, progress?: RaceProgress): void {
    const gate = progress && !progress.finished && world.track.info.def.gates[progress.nextGate];
    element("guide", HTMLElement).style.visibility = gate ? "" : "hidden";
    if (!gate || !state) return;
    const dx = gate.position.x - state.position.x;
    const dz = gate.position.z - state.position.z;
    // Yaw rises to the left, and CSS turns to the right.
    element("pointer", SVGElement).style.rotate = `${state.yaw - Math.atan2(dx, dz)}rad`;
    setText("gate-distance", `${Math.hypot(dx, dz).toFixed(0)} m`);
  }

  private updateBanner(session: Session, race: RaceState, progress?: RaceProgress): void {
    this.news.timeLeft -= session.elapsed;
    for (const event of session.events) {
      const text = event.bike === session.subject && newsOf(event, race);
      if (text) this.news = { text, timeLeft: NEWS_TIME_S };
    }
    const isStarting = race.phase === "countdown" || (race.phase === "running" && race.time < 1);
    const count = race.phase === "countdown" ? String(Math.ceil(-race.time) || 1) : "Go!";
    const news = this.news.timeLeft > 0 ? this.news.text : "";
    element("banner", HTMLElement).classList.toggle("countdown", isStarting);
    setText("banner", isStarting ? count : (warningOf(progress) ?? news));
  }
}
