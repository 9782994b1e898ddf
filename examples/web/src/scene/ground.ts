// All that is solid: the fixed ground, the floats and the platforms, from the library's triangles.
import { constants, type GroundPose, materials, type Track, type WorldView } from "hoversim";
import * as THREE from "three";
import daylightShader from "../shaders/daylight.glsl?raw";
import groundFragment from "../shaders/ground.frag?raw";
import groundVertex from "../shaders/ground.vert?raw";
import { daylight } from "./sky";

const seaLevel = { value: 0 };
const placed = new THREE.Object3D();

function groundMaterial(defines: Record<string, boolean> = {}): THREE.ShaderMaterial {
  const kinds = Object.fromEntries(materials.map((name, index) => [name.toUpperCase(), index]));
  return new THREE.ShaderMaterial({
    defines: { ...kinds, ...defines },
    uniforms: { ...daylight, seaLevel },
    vertexShader: groundVertex,
    fragmentShader: daylightShader + groundFragment,
    side: THREE.DoubleSide,
  });
}

const BY_ARCHETYPE = {
  none: groundMaterial(),
  buoy: groundMaterial({ BUOY: true }),
  log: groundMaterial({ LOG: true }),
};

function geometryOf(track: Track, shape: number): THREE.BufferGeometry {
  const { positions, materials } = track.triangles(shape);
  const cornerMaterials = new Uint8Array(3 * materials.length).map(
    (_, i) => materials[Math.floor(i / 3)] ?? 0,
  );
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("material", new THREE.BufferAttribute(cornerMaterials, 1));
}

function movingPoses(world: WorldView, blend: number): GroundPose[] {
  return [...world.floatPoses(blend), ...world.platformPoses(blend)];
}

export class Ground extends THREE.Group {
  /** One for each of the track's shapes. */
  private meshes: THREE.InstancedMesh[] = [];

  show(world: WorldView): void {
    const { def, shapeCount } = world.track.info;
    seaLevel.value = def.sea.level;
    const counts = new Array<number>(shapeCount).fill(0);
    counts[constants.FIXED_SHAPE] = 1;
    for (const { shape } of movingPoses(world, 1)) counts[shape] = (counts[shape] ?? 0) + 1;

    for (const mesh of this.meshes) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
    this.clear();
    this.meshes = counts.map(
      (count, shape) =>
        new THREE.InstancedMesh(geometryOf(world.track, shape), BY_ARCHETYPE.none, count),
    );
    for (const mesh of this.meshes) this.add(Object.assign(mesh, { frustumCulled: false }));
    for (const { shape, index } of world.floatPoses()) {
      const asset = def.assets[def.placements[index]?.asset ?? 0];
      const mesh = this.meshes[shape];
      if (mesh && asset) mesh.material = BY_ARCHETYPE[asset.archetype];
    }
  }

  update(world: WorldView, blend: number): void {
    for (const mesh of this.meshes.slice(constants.FIXED_SHAPE + 1)) mesh.count = 0;
    for (const { shape, position, rotation, off } of movingPoses(world, blend)) {
      const mesh = this.meshes[shape];
      if (!mesh || off) continue;
      placed.position.copy(position);
      placed.quaternion.copy(rotation);
      placed.updateMatrix();
      mesh.setMatrixAt(mesh.count++, placed.matrix);
      mesh.instanceMatrix.needsUpdate = true;
    }
  }
}
