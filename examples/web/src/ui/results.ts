// The standings, which fill in as the rivals finish.
import type { RaceProgress } from "hoversim";
import type { Session } from "../play/session";
import { element, setText } from "./dom";
import { bikeName, bikePaint, formatPlace, formatTime } from "./format";

function rowOf({ world, subject }: Session, progress: RaceProgress): HTMLTableRowElement {
  const { bike, place, finished, timedOut, finishTime, bestLap } = progress;
  const row = document.createElement("tr");
  row.classList.toggle("own", bike === subject);
  row.style.setProperty("--paint", bikePaint(world.slot(bike)));
  const cells = [
    formatPlace(place),
    bike === subject ? "You" : bikeName(world.slot(bike)),
    finished ? formatTime(finishTime) : timedOut ? "out of time" : "riding",
    bestLap > 0 ? formatTime(bestLap) : "",
  ];
  for (const text of cells) row.insertCell().textContent = text;
  return row;
}

export function showResults(dialog: HTMLDialogElement, session: Session): void {
  if (dialog.open && session.events.length === 0) return;
  const standings = session.world.standings();
  const own = standings.find(({ bike }) => bike === session.subject);
  setText(
    "results-title",
    own?.finished ? `You finished ${formatPlace(own.place)}` : "Out of time",
  );
  element("standings", HTMLElement).replaceChildren(...standings.map((one) => rowOf(session, one)));
  if (!dialog.open) dialog.showModal();
}
