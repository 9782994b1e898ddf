import type { Status } from "./generated.js";

/** A call that the library refused. The message is the library's own. */
export class HoversimError extends Error {
  override readonly name = "HoversimError";

  constructor(
    readonly status: Status,
    message: string,
  ) {
    super(message);
  }
}

/** Such as "[object Promise]". An instance of a program's own class is an "[object Object]". */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}

/** The error for a value of the wrong kind, in the manner of the library's messages. */
export function wanted(place: string, what: string, found: unknown): TypeError {
  const isObject = typeof found === "object" && found !== null;
  const shown = typeof found === "string" ? JSON.stringify(found) : isObject ? tagOf(found) : found;
  return new TypeError(`${place}: wanted ${what}, found ${String(shown)}`);
}

export function checkLength(place: string, list: { length: number }, length: number): void {
  if (list.length !== length)
    throw new RangeError(`${place}: wanted a length of ${length}, found ${list.length}`);
}
