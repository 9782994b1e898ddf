// A flat mesh that is fine in the middle and reaches the horizon: nested square rings, each with
// cells twice as wide as the last. This is a geometry clipmap.
import * as THREE from "three";

const FINEST_CELL_M = 0.25;
const HALF_CELLS = 48;
const LEVELS = 6;
/** The outermost vertices are moved so many times farther out. */
const HORIZON_STRETCH = 60;

/** Moved by multiples of this, the near vertices stay on the same points, and waves do not swim. */
export const MESH_STEP_M = 4;

export function makeWaterMesh(): THREE.BufferGeometry {
  const positions: number[] = [];
  const indices: number[] = [];
  const known = new Map<string, number>();

  const vertex = (level: number, column: number, row: number): number => {
    const isOnRim = Math.max(Math.abs(column), Math.abs(row)) === HALF_CELLS;
    // On a rim, only every other vertex has a partner in the next ring. The rest join those.
    const [i, j] = isOnRim ? [column & ~1, row & ~1] : [column, row];
    const stretch = isOnRim && level === LEVELS - 1 ? HORIZON_STRETCH : 1;
    const cell = FINEST_CELL_M * 2 ** level * stretch;
    const key = `${i * cell} ${j * cell}`;
    const index = known.get(key) ?? positions.push(i * cell, 0, j * cell) / 3 - 1;
    known.set(key, index);
    return index;
  };

  for (let level = 0; level < LEVELS; level++) {
    for (let j = -HALF_CELLS; j < HALF_CELLS; j++) {
      for (let i = -HALF_CELLS; i < HALF_CELLS; i++) {
        const isInHole = Math.max(Math.abs(i + 0.5), Math.abs(j + 0.5)) < HALF_CELLS / 2;
        if (level > 0 && isInHole) continue;
        const [near, far] = [vertex(level, i, j), vertex(level, i + 1, j + 1)];
        indices.push(near, vertex(level, i, j + 1), far, near, far, vertex(level, i + 1, j));
      }
    }
  }
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setIndex(indices);
}
