// Drops and mist, which are only for show. Each is written once, and the GPU flies it.
import type { BikeState, Vec3 } from "hoversim";
import * as THREE from "three";
import sprayFragment from "../shaders/spray.frag?raw";
import sprayVertex from "../shaders/spray.vert?raw";
import { daylight } from "./sky";

const MAX_DROPS = 4096;
/** A position, a velocity, a time of birth and a size. */
const DROP_FLOATS = 8;
const DROPS_PER_METRE = 20;
const DROPS_PER_IMPACT_M_S = 25;
const MIST_SHARE = 0.2;

const randFloat: (low: number, high: number) => number = THREE.MathUtils.randFloat;

export class Spray extends THREE.Points<THREE.BufferGeometry, THREE.ShaderMaterial> {
  readonly viewHeight = { value: 1 };
  private readonly drops = new THREE.InterleavedBuffer(
    new Float32Array(MAX_DROPS * DROP_FLOATS),
    DROP_FLOATS,
  );
  private next = 0;

  constructor() {
    super();
    this.drops.setUsage(THREE.DynamicDrawUsage);
    this.geometry
      .setAttribute("position", new THREE.InterleavedBufferAttribute(this.drops, 3, 0))
      .setAttribute("velocity", new THREE.InterleavedBufferAttribute(this.drops, 3, 3))
      .setAttribute("birth", new THREE.InterleavedBufferAttribute(this.drops, 2, 6));
    this.material = new THREE.ShaderMaterial({
      uniforms: { time: daylight.time, viewHeight: this.viewHeight },
      vertexShader: sprayVertex,
      fragmentShader: sprayFragment,
      transparent: true,
      depthWrite: false,
    });
    this.frustumCulled = false;
    this.renderOrder = 1;
  }

  reset(): void {
    this.next = 0;
    this.geometry.setDrawRange(0, 0);
  }

  /** What a bike threw up over the last `seconds`, from the water at `at`. */
  trail(at: Vec3, { velocity, speed, yaw, driftSide }: BikeState, seconds: number): void {
    const count = Math.floor(DROPS_PER_METRE * speed * seconds + Math.random());
    const force = Math.min(speed / 25, 1.3);
    for (let i = 0; i < count; i++) {
      const age = Math.random() * seconds;
      const side = (Math.sign(randFloat(-1, 1)) * randFloat(0.2, 1) + driftSide) * force;
      const [outX, outZ] = [side * Math.cos(yaw), -side * Math.sin(yaw)];
      const from = {
        x: at.x - age * velocity.x + 0.5 * outX,
        y: at.y,
        z: at.z - age * velocity.z + 0.5 * outZ,
      };
      const carried = randFloat(0.5, 0.8);
      const up = force * randFloat(1, 4.2);
      this.throw(
        from,
        { x: carried * velocity.x + 3.5 * outX, y: up, z: carried * velocity.z + 3.5 * outZ },
        age,
      );
    }
  }

  splash(at: Vec3, impact: number): void {
    const force = Math.min(impact, 10);
    for (let i = 0; i < DROPS_PER_IMPACT_M_S * force; i++) {
      const [angle, out] = [randFloat(0, 2 * Math.PI), force * randFloat(0.3, 0.9)];
      this.throw(
        at,
        { x: out * Math.sin(angle), y: force * randFloat(0.2, 0.9), z: out * Math.cos(angle) },
        0,
      );
    }
  }

  private throw(from: Vec3, velocity: Vec3, age: number): void {
    const size = Math.random() < MIST_SHARE ? randFloat(0.3, 0.8) : randFloat(0.04, 0.11);
    const drop = [
      from.x,
      from.y,
      from.z,
      velocity.x,
      velocity.y,
      velocity.z,
      daylight.time.value - age,
      size,
    ];
    const offset = DROP_FLOATS * (this.next++ % MAX_DROPS);
    this.drops.set(drop, offset).addUpdateRange(offset, DROP_FLOATS);
    this.drops.needsUpdate = true;
    this.geometry.setDrawRange(0, Math.min(this.next, MAX_DROPS));
  }
}
