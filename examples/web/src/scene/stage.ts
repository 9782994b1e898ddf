// Puts the scene together, and brings it up to date with a session.
import type { WorldView } from "hoversim";
import * as THREE from "three";
import type { Session } from "../play/session";
import { Bikes } from "./bikes";
import { ChaseCamera } from "./camera";
import { Gates } from "./gates";
import { Ground } from "./ground";
import { Pads } from "./pads";
import { Probes } from "./probes";
import { daylight, makeSky } from "./sky";
import { Spray } from "./spray";
import { Water } from "./water";

/** The water is costly for each pixel, so a larger window is drawn at this many and scaled up. */
const MAX_PIXELS = 1920 * 1200;

function nextGateOf(world: WorldView, subject: number | undefined): number | undefined {
  return world.standings().find(({ bike, finished }) => bike === subject && !finished)?.nextGate;
}

export class Stage {
  readonly camera = new ChaseCamera();
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly water: Water;
  private readonly ground = new Ground();
  private readonly gates = new Gates();
  private readonly pads = new Pads();
  private readonly bikes = new Bikes();
  private readonly spray = new Spray();
  private readonly probes = new Probes();
  private cuts = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
    this.water = new Water(gl);
    this.scene.add(makeSky(), this.water, this.ground, this.gates, this.pads);
    this.scene.add(this.bikes, this.spray, this.probes);
    addEventListener("resize", () => this.resize());
    this.resize();
  }

  show({ world, mode, cuts }: Session): void {
    const { gates, pointToPoint } = world.track.info.def;
    this.water.show(world.track);
    this.ground.show(world);
    this.gates.show(gates, pointToPoint ? gates.length - 1 : 0);
    this.camera.show(mode);
    this.spray.reset();
    this.cuts = cuts;
    daylight.time.value = 0;
  }

  update(session: Session, frameTime: number, showsProbes: boolean): void {
    const { world, subject, blend, events } = session;
    if (session.cuts !== this.cuts) {
      this.cuts = session.cuts;
      this.camera.cut();
      this.spray.reset();
    }
    daylight.time.value += session.elapsed;
    this.camera.update(session, frameTime);
    this.water.update(world, blend, this.camera.anchor);
    this.ground.update(world, blend);
    this.gates.light(nextGateOf(world, subject));
    this.pads.update(world, this.camera.position, daylight.time.value);
    this.bikes.update(session, this.spray);
    for (const { kind, position, speed } of events)
      if (kind === "splash") this.spray.splash(position, speed);
    this.probes.visible = showsProbes;
    if (showsProbes && subject !== undefined) this.probes.update(world, subject, blend);
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
  }

  private resize(): void {
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.spray.viewHeight.value = height * ratio;
  }
}
