// Helpers for things that are placed by sampling the world.
import { constants, type SurfaceSample, type Vec3 } from "hoversim";
import * as THREE from "three";

const UP = new THREE.Vector3(0, 1, 0);
const normal = new THREE.Vector3();
const tilt = new THREE.Quaternion();

/** The nearest point that the library will sample, as a plain Vec3. */
export function clampToWorld({ x, y, z }: THREE.Vector3Like): Vec3 {
  const limit = constants.WORLD_LIMIT_M;
  const clamp = (value: number): number => THREE.MathUtils.clamp(value, -limit, limit);
  return { x: clamp(x), y: clamp(y), z: clamp(z) };
}

/** Moves a level object down or up to `lift` metres above a surface, and tilts it to match. */
export function layOnSurface(object: THREE.Object3D, surface: SurfaceSample, lift: number): void {
  object.position.y = surface.height + lift;
  object.quaternion.premultiply(tilt.setFromUnitVectors(UP, normal.copy(surface.normal)));
}
