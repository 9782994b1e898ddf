// Keeps a model and a shadow on each of the world's bikes.
import type { BikeId, BikeState } from "hoversim";
import * as THREE from "three";
import type { Session } from "../play/session";
import { bikePaint } from "../ui/format";
import { BIKE_PARTS, makeFlames, NOZZLE } from "./bike-model";
import type { Spray } from "./spray";
import { clampToWorld, layOnSurface } from "./surface";

/** The hull that collides is 2.1 m by 0.9 m. At this scale only fins and nose stick out of it. */
const MODEL_SCALE = 0.85;
const TRICK_TIME_S = 0.6;
/** The library leans a bike by its steering, which is out of the bend in a wide drift. So a
 * drifting model gains some lean toward its drift, and gives back some of its steering's. */
const DRIFT_LEAN_RAD = 0.42;
const STEER_LEAN_RAD = -0.5;
const LEAN_RATE = 14;
const SHADOW_LIFT_M = 0.2;
/** The jets show how far a drift has charged, and then the boost. */
const DRIFT_COLOURS = ["#3fd8ff", "#ffffff", "#ffd23f", "#ff4fd8"];
const BOOST_COLOUR = "#ff8a2b";

const SHINY = { specular: "#888888", shininess: 70 };
const WHITE = new THREE.MeshPhongMaterial({ color: "#f4f6f8", ...SHINY });
const DARK = new THREE.MeshPhongMaterial({ color: "#232a36", ...SHINY });
const GLOW = new THREE.MeshBasicMaterial({ color: "#c8f8ff" });
const SHADOW = new THREE.MeshBasicMaterial({
  vertexColors: true,
  transparent: true,
  depthWrite: false,
});

/** An oval that is dark in the middle and clear at its rim. */
function shadowGeometry(): THREE.BufferGeometry {
  const oval = new THREE.CircleGeometry(1, 20).rotateX(-Math.PI / 2).scale(1, 1, 1.7);
  const colours = new Float32Array(4 * oval.getAttribute("position").count);
  colours.set([0, 0.025, 0.07, 0.65]);
  return oval.setAttribute("color", new THREE.BufferAttribute(colours, 4));
}
const SHADOW_OVAL = shadowGeometry();
const FLAMES = makeFlames();

class Bike extends THREE.Group {
  /** The part of a trick's roll that is still to come. The library leaves that to the host. */
  trickLeft = 0;
  private driftLean = 0;
  private readonly paint = new THREE.MeshPhongMaterial(SHINY);
  private readonly fire = new THREE.MeshBasicMaterial({
    transparent: true,
    vertexColors: true,
    depthWrite: false,
  });
  private readonly flames = new THREE.Mesh(FLAMES, this.fire).translateZ(NOZZLE[2]);
  private readonly shadow = new THREE.Mesh(SHADOW_OVAL, SHADOW);
  private readonly body = new THREE.Group().add(
    new THREE.Mesh(BIKE_PARTS.paint, this.paint),
    new THREE.Mesh(BIKE_PARTS.white, WHITE),
    new THREE.Mesh(BIKE_PARTS.dark, DARK),
    new THREE.Mesh(BIKE_PARTS.glow, GLOW),
    this.flames,
  );

  constructor(slot: number) {
    super();
    this.paint.color.set(bikePaint(slot));
    this.body.scale.setScalar(MODEL_SCALE);
    this.add(this.body, this.shadow);
  }

  update({ world, blend, elapsed }: Session, id: BikeId, spray: Spray): void {
    const { position, yaw, pitch, roll } = world.pose(id, blend);
    const state = world.state(id);
    this.trickLeft = Math.max(0, this.trickLeft - elapsed / TRICK_TIME_S);
    const trickRoll = 2 * Math.PI * THREE.MathUtils.smoothstep(this.trickLeft, 0, 1);
    const { driftSide } = state;
    const lean = driftSide && DRIFT_LEAN_RAD * driftSide + STEER_LEAN_RAD * world.intent(id).steer;
    this.driftLean = elapsed
      ? THREE.MathUtils.damp(this.driftLean, lean, LEAN_RATE, elapsed)
      : lean;
    this.body.position.copy(position);
    this.body.rotation.set(pitch, yaw, roll + this.driftLean + trickRoll, "YXZ");
    this.updateFlames(state);

    const surface = world.surfaceSample(clampToWorld(position));
    this.shadow.position.copy(position);
    this.shadow.rotation.set(0, yaw, 0);
    layOnSurface(this.shadow, surface, SHADOW_LIFT_M);
    if (state.wet && state.grounded) spray.trail(this.shadow.position, state, elapsed);
  }

  private updateFlames({ speed, boosting, burstMultiplier, driftTier }: BikeState): void {
    const isBoosted = boosting || burstMultiplier > 1;
    this.fire.color.set(isBoosted ? BOOST_COLOUR : (DRIFT_COLOURS[driftTier] ?? BOOST_COLOUR));
    this.flames.scale.z =
      (isBoosted ? 1.7 : 0.15 + speed / 45) * THREE.MathUtils.randFloat(0.9, 1.1);
  }
}

export class Bikes extends THREE.Group {
  private readonly bySlot: Bike[] = [];

  update(session: Session, spray: Spray): void {
    const { world, events } = session;
    for (const bike of this.children) bike.visible = false;
    for (const id of world.bikes()) {
      const bike = this.inSlot(world.slot(id));
      if (events.some((event) => event.kind === "trick" && event.bike === id)) bike.trickLeft = 1;
      bike.visible = true;
      bike.update(session, id, spray);
    }
  }

  private inSlot(slot: number): Bike {
    const bike = this.bySlot[slot] ?? new Bike(slot);
    if (!bike.parent) this.add(bike);
    this.bySlot[slot] = bike;
    return bike;
  }
}
