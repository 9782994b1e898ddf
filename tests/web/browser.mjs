// Opens pages in headless Chromium, and lets a test run their frames by hand.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** This only ends a test that hangs. Software rendering on a busy machine can be very slow. */
export const TIMEOUT_MS = 240000;

export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    timeout: TIMEOUT_MS,
    executablePath: process.env.CHROMIUM ?? found(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}

/** Runs in the page. Time passes only in `runFrames`, so no test depends on the frame rate. Software
 * rendering is slow, so nothing is drawn unless that is asked for. */
function takeOverFrames() {
  let waiting = [];
  let now = 0;
  let isDrawing = false;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrames = (count, seconds, drawLast) => {
    for (let i = 1; i <= count; i++) {
      isDrawing = drawLast && i === count;
      now += 1000 * seconds;
      const callbacks = waiting;
      waiting = [];
      for (const callback of callbacks) callback(now);
    }
  };
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawArrays", "drawElements"].flatMap((it) => [
    it,
    `${it}Instanced`,
  ])) {
    const draw = gl[name];
    gl[name] = function (...values) {
      if (isDrawing) draw.apply(this, values);
    };
  }
}

export class GamePage {
  /** Errors, warnings and requests to anywhere else. */
  faults = [];

  static async open(browser, url, { width = 480, height = 300, scripts = [] } = {}) {
    const game = new GamePage();
    const page = await browser.newPage({ viewport: { width, height } });
    game.page = page;
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on("pageerror", (error) => game.faults.push(error.stack));
    page.on("console", (message) => {
      // Only the tests read from the GPU and lose the context, of which Chromium warns.
      const isExpected = /GPU stall|READ-usage|KHR_parallel|CONTEXT_LOST/.test(message.text());
      if (/error|warning/.test(message.type()) && !isExpected) game.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(url)) game.faults.push(request.url());
    });
    for (const script of [takeOverFrames, ...scripts]) await page.addInitScript(script);
    await page.goto(url);
    await page.locator("#status", { hasText: "Loading" }).waitFor({ state: "detached" });
    await game.frames(1);
    return game;
  }

  frames(count, seconds = 1 / 60, drawLast = false) {
    return this.page.evaluate((given) => window.runFrames(...given), [count, seconds, drawLast]);
  }

  wait(seconds) {
    return this.frames(Math.round(10 * seconds), 0.1);
  }

  draw() {
    return this.frames(1, 0, true);
  }

  text(id) {
    return this.page.evaluate((it) => document.getElementById(it).textContent, id);
  }

  mode() {
    return this.page.evaluate(() => document.body.dataset.mode);
  }

  /** Reaches a control with Tab alone, by its id, its name or its text. */
  async tabTo(wanted) {
    for (let presses = 0; presses < 40; presses++) {
      const focused = await this.page.evaluate(() => {
        const { id, name, textContent } = document.activeElement;
        return [id, name, textContent];
      });
      if (focused.includes(wanted)) return;
      await this.page.keyboard.press("Tab");
    }
    assert.fail(`Tab never reached ${wanted}`);
  }

  async activate(wanted) {
    await this.tabTo(wanted);
    await this.page.keyboard.press("Enter");
  }

  /** Drops files, given as { name: bytes }, and waits for the page to answer them. */
  async drop(files) {
    const list = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    await this.page.evaluate(async (given) => {
      const message = document.getElementById("message");
      message.textContent = "waiting";
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of given)
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name),
        );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      while (message.textContent === "waiting") await new Promise((done) => setTimeout(done, 10));
    }, list);
    await this.frames(1, 0);
  }

  async close() {
    await this.page.close();
    assert.deepEqual(this.faults, []);
  }
}
