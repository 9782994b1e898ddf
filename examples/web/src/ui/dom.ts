// Small helpers for the page's elements. Text is only ever set as text, never as HTML.
import type { Mode } from "../play/session";

const MESSAGE_TIME_MS = 15000;
/** Some browsers fetch a download well after the click. */
const DOWNLOAD_TIME_MS = 60000;
let messageTimer: number | undefined;

export function element<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} called ${id}`);
}

/** Leaves text that has not changed alone, which spares the layout and screen readers. */
export function setText(id: string, text: string): void {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (context) return context;
  throw new Error("This browser cannot draw on a canvas.");
}

/** Shows the elements whose data-modes name `mode`, and hides the others. */
export function showMode(mode: Mode): void {
  document.body.dataset.mode = mode;
  for (const part of document.querySelectorAll<HTMLElement>("[data-modes]"))
    part.hidden = !part.dataset.modes?.includes(mode);
}

/** Shows a message above everything else for a while. "" takes it away. */
export function say(text: string): void {
  const message = element("message", HTMLElement);
  message.textContent = text;
  message.togglePopover(false);
  message.togglePopover(text !== "");
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => message.togglePopover(false), MESSAGE_TIME_MS);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME_MS);
}
