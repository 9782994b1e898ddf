// A camera that follows a bike, and keeps out of the ground and the water.
import { constants, type Pose, type WorldView } from "hoversim";
import * as THREE from "three";
import type { Mode, Session } from "../play/session";
import { clampToWorld } from "./surface";

/** `turn` is in radians round the bike from behind. The rest are in metres from the bike. */
interface View {
  turn: number;
  back: number;
  up: number;
  ahead: number;
}

const CHASE: View = { turn: 0, back: 5.3, up: 2.3, ahead: 5 };
const SIDE: View = { turn: 1.25, back: 5.5, up: 1.3, ahead: 0 };
const FRONT: View = { turn: -2.6, back: 6.5, up: 1.9, ahead: 3 };
const HIGH: View = { turn: 0.35, back: 17, up: 14, ahead: -2 };
const VIEWS: View[] = [CHASE, SIDE, FRONT, HIGH];
const FIRST_VIEWS: Record<Mode, View> = { menu: FRONT, race: CHASE, watch: CHASE, study: SIDE };

/** How quickly it catches up, in 1/s. Its height lags, so that the bike rises and falls on screen. */
const YAW_RATE = 6;
const HEIGHT_RATE = 5;
const ZOOM_RATE = 3;
const MAX_HEIGHT_LAG_M = 0.8;
/** A bike that moves farther in one frame has respawned, or is another bike. */
const CUT_DISTANCE_M = 20;
const CLEARANCE_M = 0.5;
const STILL: Pose = { position: { x: 0, y: 2, z: 0 }, yaw: 0, pitch: 0, roll: 0 };

export class ChaseCamera extends THREE.PerspectiveCamera {
  /** The point that it circles: the bike, with its height smoothed. */
  readonly anchor = new THREE.Vector3();
  private current = CHASE;
  private yaw = 0;
  private mustCut = true;

  constructor() {
    super(60, 1, 0.3, 40000);
  }

  show(mode: Mode): void {
    this.current = FIRST_VIEWS[mode];
    this.cut();
  }

  cut(): void {
    this.mustCut = true;
  }

  nextView(): void {
    this.current = VIEWS[(VIEWS.indexOf(this.current) + 1) % VIEWS.length] ?? CHASE;
  }

  update({ world, subject, blend, elapsed }: Session, frameTime: number): void {
    const { clamp, damp, euclideanModulo } = THREE.MathUtils;
    const { position, yaw } = subject === undefined ? STILL : world.pose(subject, blend);
    const speed = subject === undefined ? 0 : world.state(subject).speed;
    const isCut = this.mustCut || this.anchor.distanceTo(position) > CUT_DISTANCE_M;
    const seconds = isCut ? Number.POSITIVE_INFINITY : Math.max(elapsed, frameTime);
    this.mustCut = false;

    const yawLeft = euclideanModulo(yaw - this.yaw + Math.PI, 2 * Math.PI) - Math.PI;
    this.yaw += damp(0, yawLeft, YAW_RATE, seconds);
    const lag = damp(this.anchor.y - position.y, 0, HEIGHT_RATE, seconds);
    this.anchor.copy(position).y += clamp(lag, -MAX_HEIGHT_LAG_M, MAX_HEIGHT_LAG_M);
    this.fov = damp(this.fov, 52 + 0.4 * Math.min(speed, 50), ZOOM_RATE, seconds);
    this.updateProjectionMatrix();

    const { turn, back, up, ahead } = this.current;
    const forward = new THREE.Vector3(Math.sin(this.yaw + turn), 0, Math.cos(this.yaw + turn));
    this.position.copy(this.anchor).addScaledVector(forward, -back).y += up;
    this.keepClear(world, blend, { ...position, y: position.y + CLEARANCE_M });
    this.lookAt(
      forward
        .multiplyScalar(ahead)
        .add(this.anchor)
        .setY(this.anchor.y + 0.5),
    );
  }

  private keepClear(world: WorldView, blend: number, from: THREE.Vector3Like): void {
    const { x, z } = clampToWorld(this.position);
    const water = world.waterSample(x, z, blend).height;
    this.position.y = Math.max(this.position.y, water + 2 * CLEARANCE_M);

    const way = this.position.clone().sub(from);
    const ray = { origin: clampToWorld(from), direction: { ...way }, maxDistance: way.length() };
    const hit = world.cast({ ray, radius: CLEARANCE_M, targets: constants.TARGET_GROUND }, blend);
    if (hit.target === "ground" && !hit.startedInside) this.position.copy(hit.centre);
  }
}
