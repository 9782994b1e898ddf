// Starts the page, or says why it cannot.
import { load } from "hoversim";
import { App } from "./app";
import { element, messageOf } from "./ui/dom";

const NO_WEBGL2 =
  "This page needs WebGL2, which this browser lacks or has turned off. " +
  "Try a current browser, with hardware acceleration on.";

async function start(): Promise<void> {
  const options: WebGLContextAttributes = { antialias: true, alpha: false };
  const gl = element("view", HTMLCanvasElement).getContext("webgl2", options);
  if (!gl) throw new Error(NO_WEBGL2);
  const app = new App(await load(), gl);
  let last: number | undefined;
  const frame = (now: number): void => {
    requestAnimationFrame(frame);
    app.frame((now - (last ?? now)) / 1000);
    last = now;
  };
  requestAnimationFrame(frame);
}

const status = element("status", HTMLElement);
start().then(
  (): void => status.remove(),
  (error: unknown): void => status.replaceChildren(messageOf(error)),
);
