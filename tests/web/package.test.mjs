// The npm package in Node, as it is installed from its tarball.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { constants, HoversimError, load, materials, waterShader } from "hoversim";
import { nativeRace, readSource, scratch, tool } from "./support.mjs";

const hsim = await load();
const wasm = readFileSync(new URL(import.meta.resolve("hoversim/hoversim.wasm")));
const hex = (hash) => hash.toString(16).padStart(16, "0");

/** The race that the tool runs by default. */
function startRace(track, def = {}) {
  const world = hsim.createWorld({ track, ...def });
  for (let i = 0; i < 8; i++) world.autoPlay(world.addBike(), "standard");
  world.startRace({ laps: 1 });
  return world;
}

test("the package has the library's version", () => {
  const { version } = JSON.parse(readSource("bindings/js/package.json"));
  assert.equal(version, constants.VERSION);
  assert.equal(version, hsim.module.call("hsim_version"));
});

test("the module is under 250 KB compressed", (t) => {
  const size = brotliCompressSync(wasm).length;
  t.diagnostic(
    `${wasm.length} bytes, ${size} with Brotli, ${gzipSync(wasm, { level: 9 }).length} with gzip`,
  );
  assert.ok(size < 250000);
});

test("every function that a header declares can be called", async () => {
  const { prototypes } = await import(new URL("generated.js", import.meta.resolve("hoversim")));
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(wasm)).map(({ name }) => name);
  const functions = exported.filter((name) => name.startsWith("hsim_"));
  assert.deepEqual(Object.keys(prototypes).sort(), functions.sort());
  assert.ok(functions.includes("hsim_world_step"));
  assert.equal(hsim.module.call("hsim_event_name", "missed_gate"), "missed_gate");
  assert.match(waterShader, /vec4 hsim_water_sample\(vec2 xz\)/);
});

for (const name of hsim.builtinTrackNames()) {
  test(`a race on ${name} has the native hash and the native save`, () => {
    const native = nativeRace(name, "--laps", "1", "--ticks", "1500", "--seed", "7");
    const world = startRace(hsim.builtinTrack(name), { seed: 7 });
    world.step(1500);
    assert.equal(world.def.simd, "wasm");
    assert.ok(world.standings()[0].distance > 300);
    assert.equal(hex(world.hash), native.report.hash);
    assert.deepEqual(Buffer.from(world.save()), native.save);
  });
}

test("a generated track is the tool's", () => {
  const parsed = hsim.parseTrack(tool("generate", "--seed", "5"));
  assert.equal(hsim.generateTrack({ seed: 5 }).info.hash, parsed.info.hash);
  assert.notEqual(hsim.generateTrack({ seed: 6 }).info.hash, parsed.info.hash);
  const seed = 2n ** 64n - 1n;
  const { hash } = hsim.parseTrack(tool("generate", "--seed", `${seed}`, "--length", "600")).info;
  assert.equal(hsim.generateTrack({ seed, length: 600 }).info.hash, hash);
});

test("a native replay verifies, plays and seeks", () => {
  const { replay: bytes, report } = nativeRace("slalom", "--ticks", "1200");
  const replay = hsim.openReplay(bytes);
  assert.deepEqual(replay.verify(), { ok: true });
  const player = replay.play();
  player.seek(replay.info.lastTick);
  assert.equal(hex(player.world.hash), report.hash);
  assert.throws(() => player.step(), { status: "limit" });
  player.seek(500);
  assert.equal(player.world.hash, hsim.module.get("hsim_replay_get_hash", replay.address, 500));
});

test("the native tool verifies a replay with every kind of change in it", () => {
  const world = startRace(hsim.builtinTrack("lagoon"));
  const recorder = world.record();
  const [bike, other] = world.bikes();
  world.autoPlay(bike, null);
  const kinds = new Set();
  for (let tick = 0; tick < 600; tick++) {
    world.setIntent(bike, { throttle: 1, steer: 0.3 * Math.sin(tick / 30) });
    world.step();
    for (const { kind } of world.events().items) kinds.add(kind);
  }
  assert.ok(kinds.has("race_start") && kinds.has("gate"));
  world.setFootprint(bike, { mode: "centre_only" });
  world.setSeaState({ beaufort: 6 });
  world.apply({ kind: "set_velocity", bike, as: { velocity: { y: 5 } } });
  assert.deepEqual(world.state(bike).velocity, { x: 0, y: 5, z: 0 });
  world.correctBike(bike, world.packBike(bike));
  world.respawn(other);
  world.removeBike(other);
  world.step(60);
  assert.equal(world.probes(bike).probes[constants.PROBE_BOW].source, "none");
  assert.equal(world.seaState().beaufort, 6);
  writeFileSync(scratch("wasm.replay"), recorder.bytes());
  assert.match(tool("verify", scratch("wasm.replay")), new RegExp(hex(world.hash)));
});

test("a recorder that has stopped says so, and keeps what it has", () => {
  const world = startRace(hsim.builtinTrack("open-sea"));
  const recorder = world.record({ maxBytes: 40000, keyframeInterval: 60 });
  world.step(1000);
  assert.throws(() => recorder.bytes(), { status: "limit" });
  const replay = hsim.openReplay(recorder.bytes({ partial: true }));
  assert.ok(replay.verify().ok && replay.info.lastTick > 0 && replay.info.lastTick < 1000);
});

test("a module that computes differently fails to verify, and says where", async () => {
  // The half-width of a wake, 0.55 m, becomes 0.56 m.
  const [before, after] = [0.55, 0.56].map((value) => Buffer.from(Float32Array.of(value).buffer));
  const altered = Buffer.from(wasm);
  for (let at = altered.indexOf(before); at >= 0; at = altered.indexOf(before))
    altered.set(after, at);
  const { replay } = nativeRace("open-sea", "--ticks", "600");
  const result = (await load(altered)).openReplay(replay).verify();
  assert.equal(result.ok, false);
  assert.match(result.message, new RegExp(`tick ${result.divergence.tick}`));
  assert.ok(result.differences.length > 0 && result.differences.every(({ field }) => field !== ""));
});

test("a replay of release 1.0.0 opens, and plays once it is rerecorded", () => {
  const old = hsim.openReplay(readSource("tests/replay/fixtures/replay-1.bin"));
  assert.equal(old.info.behaviourVersion, 1);
  assert.throws(() => old.verify(), { status: "version", message: /rerecord/ });
  assert.ok(hsim.openReplay(old.rerecord()).verify().ok);
});

test("a restored world has the same future", () => {
  const world = startRace(hsim.builtinTrack("open-sea"));
  world.step(400);
  const save = world.save();
  world.step(100);
  const future = world.hash;
  world.restore(save);
  assert.equal(world.tick, 400);
  world.step(100);
  assert.equal(world.hash, future);
  assert.equal(JSON.parse(JSON.stringify(world)).bikes.length, 8);
});

test("a track is made from a def, and its ground is read back", () => {
  const terrain = {
    heights: [2, 2, 2, 2],
    columns: 2,
    rows: 2,
    cellX: 9,
    cellZ: 9,
    material: "ice",
  };
  const track = hsim.createTrack({ name: "Île", sea: { waves: [] }, terrains: [terrain] });
  assert.equal(track.info.def.name, "Île");
  assert.equal(track.info.def.laps, 3);
  const triangles = track.triangles();
  assert.deepEqual(
    [...triangles.materials].map((index) => materials[index]),
    ["ice", "ice"],
  );
  assert.deepEqual([...triangles.positions.filter((_, i) => i % 3 === 1)], [2, 2, 2, 2, 2, 2]);
  const world = hsim.createWorld({ track });
  const ray = { origin: { x: 3, y: 7, z: 4 }, direction: { y: -1 }, maxDistance: 20 };
  const hit = world.cast({ ray, targets: constants.TARGET_ALL });
  assert.deepEqual([hit.target, hit.material, Math.round(hit.distance)], ["ground", "ice", 5]);
  assert.equal(world.waterSample(500, 500).height, 0);
});

test("a track is read with its model", () => {
  const folder = "tests/formats/cases/instanced-ground";
  const files = ["track.json", "model.glb"].map((name) => ({
    name,
    bytes: readSource(`${folder}/${name}`),
  }));
  assert.ok(hsim.loadTrack("track.json", { files }).info.triangleCount > 0);
  const model = Uint8Array.from(files[1].bytes).buffer;
  assert.ok(hsim.parseTrack(files[0].bytes, { model }).info.triangleCount > 0);
  assert.throws(() => hsim.parseTrack(files[0].bytes), { status: "io", message: /model\.glb/ });
  assert.throws(() => hsim.loadTrack("track.json", {}), { status: "io" });
});

test("the library's refusals are exceptions with its message", () => {
  const world = hsim.createWorld();
  assert.throws(() => hsim.openReplay(new Uint8Array(100)), HoversimError);
  assert.throws(() => hsim.parseTrack('{"lapsToFinish": "x"}'), {
    status: "bad_track",
    message: /lapsToFinish: wanted/,
  });
  assert.throws(() => hsim.createWorld({ maxBikes: 0 }), { message: /max_bikes: wanted/ });
  assert.throws(() => world.state(99), { status: "stale_id" });
  assert.throws(() => world.setIntent(world.addBike(), { steer: Number.NaN }), {
    status: "not_finite",
  });
  assert.throws(() => world.restore(world.save().subarray(0, 100)), { status: "bad_save" });
});

test("an argument of the wrong kind or size throws, and changes nothing", async () => {
  const world = hsim.createWorld();
  const bike = world.addBike();
  const before = world.hash;
  const [two, three] = [new Float32Array(2), new Float32Array(3)];
  const foreign = (await load()).builtinTrack("open-sea");
  const terrain = { heights: [1, 2, 3], columns: 2, rows: 2 };
  const mesh = { vertices: [{}, {}, {}], indices: [0, 1, 2], triangleCount: 2 };
  for (const [call, message] of [
    [() => world.waterHeights(two, three), /z: wanted a length of 2, found 3/],
    [() => world.waterHeights(three, three, two), /heights: wanted a length of 3, found 2/],
    [() => world.waterHeights(new Uint8Array(2), two), /x: wanted a Float32Array/],
    [() => world.correctBike(bike, new Uint8Array(5)), /wanted a length of \d+, found 5/],
    [() => hsim.unpackIntent(new Uint8Array(9)), /wanted a length of 8, found 9/],
    [() => hsim.createTrack({ terrains: [terrain] }), /heights: wanted a length of 4, found 3/],
    [() => hsim.createTrack({ meshes: [mesh] }), /indices: wanted a length of 6, found 3/],
    [() => hsim.createTrack({ sea: { waves: new Array(17).fill({}) } }), /length of 16, found 17/],
    [() => world.setIntent(bike, { throtle: 1 }), /a member of ControlIntent, found "throtle"/],
    [() => world.setIntent(bike, { throttle: "1" }), /intent.throttle: wanted a number/],
    [() => world.setIntent(bike, []), /intent: wanted a plain object/],
    [() => world.setIntent(bike, Promise.resolve({})), /found \[object Promise\]/],
    [() => world.addBike("racer", { stats: new Map() }), /stats: wanted a \w+, found \[object Map/],
    [() => hsim.createWorld({ seed: 2 ** 60 }), /seed: wanted a bigint/],
    [() => hsim.module.call("hsim_fly"), /wanted a function of the C API, found "hsim_fly"/],
    [() => world.addBike("tank"), /one of racer, cruiser/],
    [() => world.step(-1), /ticks: wanted an integer from 0/],
    [() => world.step(0.5), /ticks: wanted an integer from 0/],
    [() => hsim.openReplay("race.replay"), /source: wanted an ArrayBuffer/],
    [() => hsim.createWorld({ track: foreign }), /track: wanted a Track from the same load/],
    [() => hsim.createWorld({ track: world }), /track: wanted a Track/],
  ])
    assert.throws(call, { message });
  assert.equal(world.hash, before);
});

test("a getter in an argument may call the library", () => {
  const world = hsim.createWorld();
  const bike = world.addBike();
  world.setIntent(bike, {
    get throttle() {
      return (
        world.state(bike).speed + world.waterHeights(Float32Array.of(1), Float32Array.of(1)).length
      );
    },
  });
  world.step();
  const { throttle, steer, brake, pitch } = world.intent(bike);
  assert.deepEqual([throttle, steer, brake, pitch], [1, 0, 0, 0]);
});

test("objects are disposed in any order, and throw if they are used after that", () => {
  const track = hsim.builtinTrack("lagoon");
  const world = startRace(track);
  const recorder = world.record();
  track.dispose();
  track.dispose();
  hsim.builtinTrack("harbour"); // It would take the memory of a track that had been freed.
  world.step(600);
  world[Symbol.dispose]();
  const replay = hsim.openReplay(recorder.bytes());
  assert.ok(replay.verify().ok);
  const player = replay.play();
  replay.dispose();
  player.seek(600);
  const { world: played } = player;
  player.dispose();
  const uses = [
    () => track.info,
    () => world.step(),
    () => replay.verify(),
    () => played.tick,
    () => played.track.info,
  ];
  for (const use of [...uses, () => hsim.createWorld({ track })])
    assert.throws(use, /has been disposed/);
});

test("what is disposed, or refused, takes no memory for good", async () => {
  const own = await load();
  const cycle = () => {
    const track = own.builtinTrack("slalom");
    const world = own.createWorld({ track, maxBikes: 64 });
    const recorder = world.record();
    const replay = own.openReplay(recorder.bytes());
    for (const made of [track, world, recorder, replay.play(), replay]) made.dispose();
    assert.throws(() => own.openReplay(new Uint8Array(100000)));
  };
  for (let i = 0; i < 3; i++) cycle();
  const size = own.module.memorySize;
  for (let i = 0; i < 30; i++) cycle();
  assert.equal(own.module.memorySize, size);
});

test("arrays stay valid when memory grows", async () => {
  const own = await load();
  const world = own.createWorld({ track: own.builtinTrack("lagoon") });
  const at = Float32Array.of(-40, -70);
  const read = () => [
    world.waterBlock(),
    world.save(),
    world.track.shoreTexture(),
    world.track.triangles().positions,
    world.waterHeights(at, at),
  ];
  const held = read();
  const size = own.module.memorySize;
  const many = new Float32Array(size / 4).fill(-40);
  assert.equal(world.waterHeights(many, many).at(-1), held[4][0]);
  assert.ok(own.module.memorySize > 2 * size);
  assert.ok(held.every(({ length }) => length > 0));
  assert.deepEqual(read(), held);
});
