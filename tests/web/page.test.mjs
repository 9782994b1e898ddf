// The page, in headless Chromium. run.mjs serves it, and gives its address in HSIM_PAGE.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { load } from "hoversim";
import { GamePage, launch } from "./browser.mjs";
import { drawnWater, watchWater } from "./drawn-water.mjs";
import { nativeRace, readSource, scratch, tool } from "./support.mjs";

const hsim = await load();
const browser = await launch();
after(() => browser.close());

const open = (...scripts) => GamePage.open(browser, process.env.HSIM_PAGE, { scripts });
const speedOf = async (game) => Number(await game.text("speed"));
const inputValue = (game, id) => game.page.inputValue(`#${id}`);

/** Presses the button of the open dialog, and gives the replay's path. */
async function downloadReplay(game) {
  const download = game.page.waitForEvent("download");
  await game.activate("Download the replay");
  await (await download).saveAs(scratch("page.replay"));
  return scratch("page.replay");
}

/** Pauses the ride, and gives its world and its rider as the downloaded replay ends. */
async function pausedRide(game) {
  await game.page.keyboard.press("Escape");
  const replay = hsim.openReplay(readFileSync(await downloadReplay(game)));
  const player = replay.play();
  player.seek(replay.info.lastTick);
  return { world: player.world, rider: player.world.bikes().at(-1) };
}

/** Runs in the page. A driver may do this at any time, and every buffer is then gone. */
async function loseAndRestoreContext() {
  const view = document.getElementById("view");
  const extension = view.getContext("webgl2").getExtension("WEBGL_lose_context");
  const event = (type) =>
    new Promise((done) => view.addEventListener(type, () => setTimeout(done)));
  extension.loseContext();
  await event("webglcontextlost");
  extension.restoreContext();
  await event("webglcontextrestored");
}

/** Holds the throttle, and steers by the HUD's pointer, until the results show. */
async function rideToTheFinish({ page }) {
  await page.keyboard.down("ArrowUp");
  let held;
  for (let step = 0; step < 1000; step++) {
    const { turn, isOver } = await page.evaluate(() => {
      window.runFrames(1, 0.125);
      const turn = Number.parseFloat(document.getElementById("pointer").style.rotate);
      return {
        turn: Math.atan2(Math.sin(turn), Math.cos(turn)),
        isOver: document.getElementById("results").open,
      };
    });
    if (isOver) return;
    const wanted = Math.abs(turn) < 0.12 ? undefined : turn > 0 ? "ArrowRight" : "ArrowLeft";
    if (held && held !== wanted) await page.keyboard.up(held);
    if (wanted && held !== wanted) await page.keyboard.down(wanted);
    held = wanted;
  }
  assert.fail("the rider never finished");
}

test("a race is ridden with the keyboard alone, and the native tool verifies its replay", async () => {
  const game = await open();
  const { keyboard } = game.page;
  for (const [id, typed] of [
    ["track", "open"],
    ["class", "stunt"],
    ["level", "casual"],
    ["laps", "1"],
  ]) {
    await game.tabTo(id);
    await keyboard.type(typed);
  }
  await game.activate("race");
  await game.wait(0.5);
  assert.deepEqual([await game.text("banner"), await game.text("lap")], ["3", "Lap 1 / 1"]);
  await rideToTheFinish(game);

  const path = await downloadReplay(game);
  tool("verify", path);
  const { info } = hsim.openReplay(readFileSync(path));
  const rider = info.standings.find(({ bike }) => hsim.module.call("hsim_bike_slot", bike) === 7);
  assert.equal(info.trackHash, hsim.builtinTrack("open-sea").info.hash);
  assert.ok(rider.finished && info.inputCount > 100);
  assert.match(await game.text("results-title"), new RegExp(`^You finished ${rider.place}`));
  assert.match(
    await game.text("standings"),
    new RegExp(`You\\d:${(rider.finishTime % 60).toFixed(2).padStart(5, "0")}`),
  );

  await game.activate("Watch the replay");
  await game.wait(1);
  assert.deepEqual(
    [await game.mode(), await inputValue(game, "follow")],
    ["watch", `${rider.bike}`],
  );
  await keyboard.press("Escape");
  tool("verify", await downloadReplay(game));
  await game.activate("Start again");
  await game.frames(1, 0);
  assert.ok(Number(await inputValue(game, "scrub")) <= 1);
  await game.close();
});

test("a native replay plays and scrubs, and its water is drawn within 1 mm of the sampler", async (t) => {
  const { replay } = nativeRace("lagoon", "--ticks", "2000");
  const game = await open(watchWater);
  const { keyboard } = game.page;
  const chooser = game.page.waitForEvent("filechooser");
  await game.activate("open");
  await (await chooser).setFiles(scratch("native.replay"));
  await game.page.locator("#transport").waitFor();

  const tick = async () => Number(await inputValue(game, "scrub"));
  await game.frames(4, 0.25);
  assert.ok(Math.abs((await tick()) - 60) <= 1);
  await game.page.selectOption("#rate", "4");
  await game.frames(20, 0.05);
  assert.ok(Math.abs((await tick()) - 300) <= 1);
  await game.activate("play");
  await game.tabTo("scrub");
  await keyboard.press("End");
  await game.wait(0.2);
  assert.equal(await game.text("position"), "0:33.33 / 0:33.33");

  // The pack is near the beach at the first of these ticks, and in open water at the second.
  const player = hsim.openReplay(replay).play();
  for (const [presses, target, slot] of [
    [2, 1760, 5],
    [12, 320, 2],
  ]) {
    for (let i = 0; i < presses; i++) await keyboard.press("ArrowLeft");
    if (target === 320) await game.page.evaluate(loseAndRestoreContext);
    await game.page.selectOption("#follow", `Bike ${slot}`);
    player.seek(target);
    const { world } = player;
    const { position, speed } = world.state(world.bikes()[slot]);
    const { x, y, z } = await drawnWater(game, position, 190);
    assert.deepEqual([await tick(), await speedOf(game)], [target, Math.round(3.6 * speed)]);
    const worst = (heights) =>
      heights.reduce((most, height, i) => Math.max(most, Math.abs(height - y[i])), 0);
    const error = worst(world.waterHeights(x, z));
    t.diagnostic(`tick ${target}: ${y.length} vertices, within ${(1000 * error).toFixed(3)} mm`);
    assert.ok(y.length > 30000 && error < 0.001);

    const wakeless = hsim.createWorld({ track: world.track });
    wakeless.copy(world);
    for (const bike of wakeless.bikes()) wakeless.removeBike(bike);
    assert.ok(worst(wakeless.waterHeights(x, z)) > 0.2, "the drawn water has wakes");
  }
  await game.close();
});

/** The replay of an episode of the learning environment, in which a policy holds one action. */
function episodeReplay(action) {
  const { module } = hsim;
  const track = hsim.builtinTrack("harbour");
  const def = {
    tracks: [track.address],
    task: "race",
    rivals: 3,
    stepLimit: 90,
    keepActions: true,
  };
  const env = module.call("hsim_env_create", def);
  const { actionSize, observationSize } = module.call("hsim_env_info", env);
  const sizes = {
    actions: 4 * actionSize,
    observations: 4 * observationSize,
    rewards: 4,
    terminated: 1,
    truncated: 1,
  };
  const arrays = Object.fromEntries(
    Object.entries(sizes).map(([name, size]) => [name, module.allocate(size)]),
  );
  module.write(arrays.actions, Float32Array.from(action));
  module.call("hsim_env_reset", env, null, arrays);
  while (!module.copy(arrays.truncated, 1)[0]) module.call("hsim_env_step", env, arrays);

  const [bike, start, size] = [[0], [0], [0]];
  const recorder = module.call("hsim_env_record", env, 0, null, bike);
  module.call("hsim_recorder_get_bytes", recorder, start, size);
  const replay = module.copy(start[0], size[0]);
  module.call("hsim_recorder_destroy", recorder);
  module.call("hsim_env_destroy", env);
  for (const address of Object.values(arrays)) module.free(address);
  track.dispose();
  return { replay, agent: bike[0] };
}

test("a policy's replay follows its agent, and then stops at its end", async () => {
  const { replay, agent } = episodeReplay([1]);
  const game = await open();
  await game.drop({ "episode.replay": replay });
  await game.wait(2);
  assert.equal(await inputValue(game, "follow"), `${agent}`);
  assert.ok((await speedOf(game)) > 30);
  await game.wait(5);
  assert.deepEqual(
    [await game.text("position"), await game.text("play")],
    ["0:06.00 / 0:06.00", "Play"],
  );
  await game.close();
});

test("a bad file gives the library's message as text, and loses nothing", async () => {
  const { replay, report } = nativeRace("slalom", "--ticks", "300", "--bikes", "256");
  const game = await open();
  await game.drop({ "report.json": JSON.stringify(report), "crowd.replay": replay });
  await game.wait(1);
  const position = await game.text("position");
  const markup = '{"lapsToFinish": "<img src=x>"}';
  for (const [files, call] of [
    [{ "cut.replay": replay.subarray(0, 999) }, () => hsim.openReplay(replay.subarray(0, 999))],
    [{ "notes.txt": "" }, () => hsim.openReplay(new Uint8Array())],
    [{ "<b>.json": markup }, () => hsim.parseTrack(markup, { path: "<b>.json" })],
  ]) {
    await game.drop(files);
    assert.throws(call, { message: await game.text("message") });
    assert.ok(await game.page.isVisible("#message"));
    assert.equal(await game.page.locator("#message *").count(), 0);
    assert.deepEqual([await game.mode(), await game.text("position")], ["watch", position]);
  }
  assert.match(await game.text("message"), /^<b>\.json: /);
  await game.drop({ "package.json": '{"name": "left-pad", "version": "1.0.0"}' });
  assert.match(await game.text("message"), /^package\.json: wanted a track.*version: not a known/s);
  assert.deepEqual([await game.mode(), await game.text("position")], ["watch", position]);
  await game.draw(); // It has more wakes than a uniform buffer holds.
  await game.drop({ "old.replay": readSource("tests/replay/fixtures/replay-1.bin") });
  assert.match(await game.text("message"), /^Release 1\.0\.0 recorded this replay/);
  await game.close();
});

test("a track that is dropped with its model is ridden", async () => {
  const folder = "tests/formats/cases/instanced-ground";
  const [json, model] = ["track.json", "model.glb"].map((name) => readSource(`${folder}/${name}`));
  const game = await open();
  await game.drop({ "track.json": json });
  assert.match(await game.text("message"), /the model "model\.glb" is missing/);
  await game.drop({ "model.glb": model, "track.json": json });
  await game.activate("race");
  await game.page.keyboard.down("KeyW");
  await game.wait(4);
  assert.ok((await speedOf(game)) > 20);
  const { world } = await pausedRide(game);
  assert.equal(world.track.info.extendedHash, hsim.parseTrack(json, { model }).info.extendedHash);
  assert.ok(world.track.info.triangleCount > 0);
  await game.close();
});

test("a gamepad rides a generated track, and losing the focus pauses and lets go of the keys", async () => {
  const game = await open(() => {
    const mouse = { connected: true, mapping: "", axes: [-1, -1], buttons: [] };
    window.pad = {
      connected: true,
      mapping: "standard",
      axes: [0, 0],
      buttons: Array.from({ length: 16 }, () => ({ value: 0 })),
    };
    navigator.getGamepads = () => [null, mouse, window.pad];
  });
  const setButton = async (index, value) => {
    await game.page.evaluate(`pad.buttons[${index}].value = ${value}`);
    await game.frames(1);
  };
  await game.page.selectOption("#track", "generated");
  await game.page.fill("#seed", "12");
  await setButton(9, 1);
  await setButton(9, 0);
  await setButton(7, 0.75);
  await game.page.keyboard.down("Space");
  await game.wait(5);
  assert.ok((await speedOf(game)) > 20);

  await game.page.evaluate(() => dispatchEvent(new Event("blur")));
  const time = await game.text("time");
  await game.wait(1);
  assert.equal(await game.text("time"), time);
  await game.page.setViewportSize({ width: 300, height: 400 });
  await game.page.waitForFunction("view.width === 300 && view.height === 400", null, {
    polling: 20,
  });

  await game.page.evaluate("pad.axes = [1, 0.05]");
  await setButton(9, 1);
  await game.page.keyboard.press("KeyR");
  await game.frames(3);
  assert.ok((await speedOf(game)) < 10, "a respawn leaves it at rest");
  const { world, rider } = await pausedRide(game);
  const { throttle, steer, pitch, drift } = world.intent(rider);
  assert.deepEqual([throttle, steer, pitch, drift], [0.75, 1, 0, false]);
  assert.equal(world.track.info.hash, hsim.generateTrack({ seed: 12, shore: true }).info.hash);
  await game.close();
});

test("the study changes the footprint and the sea under a moving bike", async () => {
  const game = await open();
  const { keyboard } = game.page;
  const pitchSpread = async () => Number.parseFloat(await game.text("pitch-spread"));
  await game.page.selectOption("#track", "open-sea");
  await game.activate("study");
  await game.wait(8);
  const rough = await pitchSpread();
  for (const [name, key] of [
    ["mode", "ArrowRight"],
    ["halfLength", "End"],
    ["beaufort", "Home"],
    ["chopScale", "Home"],
  ]) {
    await game.tabTo(name);
    await keyboard.press(key);
  }
  await game.wait(10);
  await game.draw();
  assert.ok((await pitchSpread()) < rough / 2 && (await speedOf(game)) > 40);
  await keyboard.press("KeyW");
  await game.frames(2);
  assert.equal(await game.page.isChecked("#autopilot"), false);
  const { world, rider } = await pausedRide(game);
  const { mode, halfLength } = world.bikeDef(rider).footprint;
  const { beaufort, chopScale } = world.seaState();
  assert.deepEqual([mode, halfLength, beaufort, chopScale], ["centre_only", 5, 0, 0]);
  await game.close();
});

test("the page measures its simulation and uploads", async (t) => {
  const game = await open();
  await game.page.selectOption("#track", "slalom");
  await game.activate("race");
  await game.page.keyboard.down("KeyW");
  await game.frames(480);
  const timeFrame = () => {
    const began = performance.now();
    window.runFrames(1, 1 / 60);
    return performance.now() - began;
  };
  const times = await game.page.evaluate(`Array.from({ length: 120 }, ${timeFrame})`);
  // Times are only reported, since a shared machine's clock can judge nothing.
  const cost = await game.text("pause-cost");
  assert.match(cost, /^Simulation and uploads: [\d.]+ ms a frame$/);
  t.diagnostic(cost);
  t.diagnostic(`With three.js and the HUD: ${times.sort((a, b) => a - b)[60].toFixed(1)} ms`);
  await game.close();
});

test("without WebGL2 the page says so", async () => {
  const game = await open(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  assert.match(await game.text("status"), /^This page needs WebGL2/);
  assert.equal(await game.page.isVisible("#menu"), false);
  await game.close();
});
