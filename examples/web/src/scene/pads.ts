// Boost pads, as glowing arrows that lie on whatever surface is in the pad's box.
import type { Pad, WorldView } from "hoversim";
import * as THREE from "three";
import { clampToWorld, layOnSurface } from "./surface";

const ARROWS = 4;
/** Only so many of the pads in sight are drawn. */
const MAX_PADS = 16;
const SIGHT_M = 250;
const LIFT_M = 0.55;
/** Its tip is raised, so that a rider sees it from behind. */
const ARROW_TILT_RAD = 0.35;
const DIM = new THREE.Color("#ff3d8b");
const BRIGHT = new THREE.Color("#fff04d");

/** An arrow in the square from -1 to 1, pointing along +Z. */
function arrowGeometry(): THREE.BufferGeometry {
  const outline = [
    [0, 1],
    [1, -0.2],
    [1, -1],
    [0, 0.2],
    [-1, -1],
    [-1, -0.2],
  ];
  const shape = new THREE.Shape(outline.map(([x, z]) => new THREE.Vector2(x, z)));
  const arrow = new THREE.ExtrudeGeometry(shape, { depth: 0.2, bevelEnabled: false });
  return arrow.rotateX(Math.PI / 2 - ARROW_TILT_RAD);
}

export class Pads extends THREE.InstancedMesh {
  private readonly arrow = new THREE.Object3D();

  constructor() {
    super(arrowGeometry(), new THREE.MeshBasicMaterial(), ARROWS * MAX_PADS);
    this.frustumCulled = false;
    this.setColorAt(0, DIM);
  }

  update(world: WorldView, eye: THREE.Vector3, time: number): void {
    const inSight = world.track.info.def.pads.filter(
      ({ position }) => eye.distanceTo(position) < SIGHT_M,
    );
    this.count = 0;
    for (const pad of inSight.slice(0, MAX_PADS)) {
      for (let i = 0; i < ARROWS; i++) {
        this.place(world, pad, i);
        const pulse = THREE.MathUtils.euclideanModulo(i / ARROWS - 1.5 * time, 1);
        this.setColorAt(this.count, DIM.clone().lerp(BRIGHT, pulse ** 2));
        this.setMatrixAt(this.count++, this.arrow.matrix);
      }
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  private place(world: WorldView, { position, rotation, halfSize }: Pad, index: number): void {
    const { arrow } = this;
    arrow.quaternion.copy(rotation).normalize();
    arrow.position.set(0, 0, halfSize.z * ((2 * index + 1) / ARROWS - 1));
    const middle = arrow.position.applyQuaternion(arrow.quaternion).add(position).y;
    arrow.position.y += halfSize.y;
    const surface = world.surfaceSample(clampToWorld(arrow.position));
    // An arrow is wider than a ripple or a wake, so on water it stays level.
    if (surface.height < middle - halfSize.y) arrow.position.y = middle;
    else if (surface.ground) layOnSurface(arrow, surface, LIFT_M);
    else arrow.position.y = surface.height + LIFT_M;
    arrow.scale.set(halfSize.x, 1, halfSize.z / ARROWS);
    arrow.updateMatrix();
  }
}
