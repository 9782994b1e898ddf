// A hoverbike and its rider, from simple shapes. The nose is along +Z, and the unit is the metre.
import * as THREE from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Shape = THREE.BufferGeometry;
type Point = [x: number, y: number, z: number];

/** Where the left-hand engine ends. */
export const NOZZLE: Point = [0.46, -0.04, -1.08];

function ellipsoid(centre: Point, radii: Point): Shape {
  return new THREE.SphereGeometry(1, 16, 12).scale(...radii).translate(...centre);
}

function limb(from: Point, to: Point, radius: number): Shape {
  const start = new THREE.Vector3(...from);
  const along = new THREE.Vector3(...to).sub(start);
  return new THREE.CapsuleGeometry(radius, along.length(), 4, 10)
    .translate(0, along.length() / 2, 0)
    .rotateX(Math.PI / 2)
    .lookAt(along)
    .translate(...from);
}

/** A body that is turned about Z, from pairs of z and radius. */
function spindle(...profile: [z: number, radius: number][]): Shape {
  const points = profile.map(([z, radius]) => new THREE.Vector2(radius, z));
  return new THREE.LatheGeometry(points, 14).rotateX(Math.PI / 2);
}

/** A flat plate, from its outline as pairs of x and z. */
function plate(...outline: [x: number, z: number][]): Shape {
  const shape = new THREE.Shape(outline.map(([x, z]) => new THREE.Vector2(x, z)));
  const bevel = { bevelSize: 0.02, bevelThickness: 0.015, bevelSegments: 1 };
  return new THREE.ExtrudeGeometry(shape, { depth: 0.02, ...bevel }).rotateX(Math.PI / 2);
}

/** A shape and its mirror image. Mirroring turns triangles inside out, so they are turned back. */
function pair(shape: Shape): Shape[] {
  const mirrored = shape.clone().scale(-1, 1, 1);
  const order = mirrored.index?.array ?? new Array(mirrored.getAttribute("position").count).keys();
  return [shape, mirrored.setIndex([...order].reverse())];
}

function merge(...shapes: Shape[]): Shape {
  return mergeGeometries(shapes.map((shape) => (shape.index ? shape.toNonIndexed() : shape)));
}

const engine = (shape: Shape): Shape[] => pair(shape.translate(...NOZZLE));

/** One geometry for each material. */
export const BIKE_PARTS = {
  paint: merge(
    spindle(
      [-1.15, 0],
      [-1.1, 0.16],
      [-0.6, 0.27],
      [0.2, 0.36],
      [0.7, 0.3],
      [1.2, 0.15],
      [1.5, 0],
    ).scale(1, 0.72, 1),
    ellipsoid([0, 0.2, 0.42], [0.24, 0.2, 0.52]),
    ellipsoid([0, 0.2, -0.82], [0.17, 0.12, 0.36]),
    ...engine(spindle([0.12, 0.17], [0.5, 0.19], [0.95, 0.14], [1.3, 0])),
    ...pair(
      plate([0, 0.55], [0.42, -0.05], [0.42, -0.25], [0, 0]).rotateZ(1).translate(0.5, 0.08, -0.95),
    ),
    ellipsoid([0, 0.93, 0.1], [0.15, 0.155, 0.18]),
    ...pair(ellipsoid([0.2, 0.75, -0.02], [0.095, 0.085, 0.1])),
    limb([0, 0.58, -0.4], [0, 0.83, -0.1], 0.065),
  ),
  white: merge(
    ...pair(plate([0.1, 1.15], [0.6, 0.62], [0.64, 0.42], [0.1, 0.6]).rotateZ(-0.14)),
    ...pair(plate([0.1, 0.1], [0.5, -0.3], [0.5, -0.85], [0.1, -0.8])),
    ...engine(spindle([0.3, 0.186], [0.42, 0.194])),
    limb([0, 0.46, -0.38], [0, 0.71, -0.08], 0.155).scale(1.15, 1, 1),
    ...pair(limb([0.2, 0.73, -0.02], [0.34, 0.55, 0.14], 0.06)),
  ),
  dark: merge(
    ellipsoid([0, -0.17, 0.05], [0.26, 0.17, 1]),
    ellipsoid([0, 0.22, -0.35], [0.2, 0.1, 0.42]),
    ellipsoid([0, 0.38, 0.55], [0.17, 0.13, 0.3]),
    limb([-0.33, 0.46, 0.42], [0.33, 0.46, 0.42], 0.025),
    ...engine(spindle([0.06, 0], [0, 0.12], [0, 0.15], [0.13, 0.17])),
    ellipsoid([0, 0.93, 0.18], [0.125, 0.08, 0.125]),
    ...pair(limb([0.34, 0.55, 0.14], [0.28, 0.47, 0.4], 0.05)),
    ...pair(limb([0.11, 0.37, -0.44], [0.31, 0.27, -0.04], 0.095)),
    ...pair(limb([0.31, 0.27, -0.04], [0.3, 0.06, -0.36], 0.07)),
  ),
  glow: merge(
    ...engine(ellipsoid([0, 0, 0.02], [0.105, 0.105, 0.04])),
    ellipsoid([0, -0.3, 0.5], [0.15, 0.04, 0.25]),
    ellipsoid([0, -0.3, -0.4], [0.15, 0.04, 0.25]),
  ),
};

/** Both jets, 1 m long, from z = 0 backward. They fade toward their tips. */
export function makeFlames(): Shape {
  const jet = spindle([-1, 0.02], [-0.55, 0.1], [-0.2, 0.13], [0, 0.11]);
  const flames = merge(...pair(jet.translate(NOZZLE[0], NOZZLE[1], 0)));
  const positions = flames.getAttribute("position");
  const colours = new THREE.Float32BufferAttribute(4 * positions.count, 4);
  for (let i = 0; i < positions.count; i++) {
    const heat = 1 + positions.getZ(i);
    colours.setXYZW(i, 1 + heat, 1 + heat, 1 + heat, heat ** 1.5);
  }
  return flames.setAttribute("color", colours);
}
