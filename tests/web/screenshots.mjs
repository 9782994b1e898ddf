// screenshots.mjs URL FOLDER [SCENE.png|SCENE.jpg...]: saves pictures of the page that `./dev play`
// serves at URL.
import { join, parse } from "node:path";
import { constants, load } from "hoversim";
import { GamePage, launch } from "./browser.mjs";

const [url, folder, ...wanted] = process.argv.slice(2);
const hsim = await load();

/** A replay that ends `after` ticks past the moment at which `isReached(world, bike)` holds. */
function replayUntil(track, { bikes = 8, intent, after = 0 }, isReached) {
  const world = hsim.createWorld({
    track: typeof track === "string" ? hsim.builtinTrack(track) : track,
  });
  const recorder = world.record();
  for (let i = 0; i < bikes; i++)
    world.autoPlay(world.addBike("racer", { moves: constants.MOVE_KICK }), "hard");
  const bike = world.bikes().at(-1);
  world.startRace();
  if (intent) world.autoPlay(bike, null);
  if (intent) world.setIntent(bike, intent);
  while (!isReached(world, bike)) world.step();
  world.step(after);
  return recorder.bytes();
}

/** Plays the last second of a replay behind its last bike, so that spray is in the air. */
async function watch(game, replay, view = 0) {
  await game.drop({ "scene.replay": replay });
  await game.page.selectOption("#follow", {
    index: (await game.page.locator("#follow option").count()) - 1,
  });
  for (let i = 0; i < view; i++) await game.page.keyboard.press("KeyC");
  await game.page.fill("#scrub", String((await game.page.getAttribute("#scrub", "max")) - 62));
  await game.frames(60);
}

async function start(game, button, seconds) {
  await game.activate(button);
  await game.wait(seconds);
}

const atTime = (seconds) => (world) => world.race().time > seconds;
const atGate = (gate) => (world, bike) => world.progress(bike).nextGate === gate;
const inTheAir = (world, bike) => !world.state(bike).grounded && world.state(bike).position.y > 4.5;
const onSand = (world, bike) => world.state(bike).material === "sand";

const SCENES = {
  menu: (game) => game.frames(150),
  countdown: (game) => start(game, "race", 1.2),
  async race(game) {
    await start(game, "race", 2.5);
    await game.page.keyboard.down("KeyW");
    await game.frames(172);
  },
  async pause(game) {
    await start(game, "race", 4);
    await game.page.keyboard.press("Escape");
  },
  async results(game) {
    await game.drop({
      "sprint.json": JSON.stringify({
        loop: false,
        start: { position: { x: 0, y: 1, z: -20 }, yaw: 0 },
        checkpoints: [0, 90].map((z, index) => ({
          index,
          position: { x: 0, y: 0, z },
          rotation: { x: 0, y: 0, z: 0, w: 1 },
          halfWidth: 30,
          height: 9,
        })),
      }),
    });
    await game.activate("race");
    await game.page.keyboard.down("KeyW");
    await game.wait(11);
  },
  async study(game) {
    await start(game, "study", 14);
    await game.frames(40);
  },
  error: (game) => game.drop({ "bay.json": '{"lapsToFinish": "<b>three</b>"}' }),
  pack: (game) => watch(game, replayUntil("lagoon", {}, atTime(11))),
  above: (game) => watch(game, replayUntil("open-sea", {}, atTime(5)), 3),
  donut: (game) =>
    watch(
      game,
      replayUntil("open-sea", { bikes: 1, intent: { throttle: 0.7, steer: 1 } }, atTime(6)),
      3,
    ),
  jump: (game) => watch(game, replayUntil("lagoon", { after: 12 }, inTheAir), 1),
  beach: (game) => watch(game, replayUntil("lagoon", { after: 0 }, onSand), 3),
  harbour: (game) => watch(game, replayUntil("harbour", { after: 170 }, atGate(1))),
  slalom: (game) => watch(game, replayUntil("slalom", { after: 100 }, atGate(2))),
  generated: (game) =>
    watch(game, replayUntil(hsim.generateTrack({ seed: 1, shore: true }), {}, atTime(14))),
};

const browser = await launch();
try {
  const game = await GamePage.open(browser, url, { width: 1120, height: 630 });
  for (const file of wanted.length > 0
    ? wanted
    : Object.keys(SCENES).map((name) => `${name}.png`)) {
    await SCENES[parse(file).name](game);
    await game.draw();
    await game.page.screenshot({ path: join(folder, file) });
    await game.page.keyboard.up("KeyW");
    await game.page.dispatchEvent("[data-action=menu]", "click");
    await game.page.selectOption("#track", "lagoon");
  }
  await game.close();
} finally {
  await browser.close();
}
