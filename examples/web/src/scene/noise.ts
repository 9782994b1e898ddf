// The one texture of the page, which it makes itself. daylight.glsl names its channels.
import * as THREE from "three";

const SIZE = 256;

type Field = (x: number, y: number) => number;

/** Perlin's gradient noise, on a lattice of `cells` by `cells`. It tiles over the unit square. */
function gradientNoise(cells: number): Field {
  const { lerp, seededRandom, smootherstep } = THREE.MathUtils;
  const angles = Array.from({ length: cells * cells }, () => 2 * Math.PI * seededRandom());
  const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)];
  const ramp = (i: number, j: number, u: number, v: number): number => {
    const corner = (j % cells) * cells + (i % cells);
    return (cosines[corner] ?? 0) * (u - i) + (sines[corner] ?? 0) * (v - j);
  };
  return (x: number, y: number): number => {
    const [u, v] = [x * cells, y * cells];
    const [i, j] = [Math.floor(u), Math.floor(v)];
    const across = smootherstep(u, i, i + 1);
    const near = lerp(ramp(i, j, u, v), ramp(i + 1, j, u, v), across);
    const far = lerp(ramp(i, j + 1, u, v), ramp(i + 1, j + 1, u, v), across);
    return lerp(near, far, smootherstep(v, j, j + 1));
  };
}

/** A sum of octaves, each with half the height of the last. */
function fractalNoise(...cells: number[]): Float32Array {
  const octaves = cells.map(gradientNoise);
  return new Float32Array(SIZE * SIZE).map((_, index) => {
    const [x, y] = [(index % SIZE) / SIZE, Math.floor(index / SIZE) / SIZE];
    return octaves.reduce((sum, noise, octave) => sum + noise(x, y) / 2 ** octave, 0);
  });
}

export function makeNoiseTexture(): THREE.DataTexture {
  THREE.MathUtils.seededRandom(1);
  const ripples = fractalNoise(9, 17, 31);
  const blotches = fractalNoise(5, 11, 23, 47);
  const net = fractalNoise(11, 23, 43);
  const height = (x: number, y: number): number => ripples[(y % SIZE) * SIZE + (x % SIZE)] ?? 0;
  const texels = new Uint8ClampedArray(4 * SIZE * SIZE);
  for (let index = 0; index < SIZE * SIZE; index++) {
    const [x, y] = [index % SIZE, Math.floor(index / SIZE)];
    const texel = [
      0.5 + 4 * (height(x + 1, y) - height(x, y)),
      0.5 + 4 * (height(x, y + 1) - height(x, y)),
      0.5 + 0.7 * (blotches[index] ?? 0),
      1 - 2.4 * Math.abs(net[index] ?? 0),
    ];
    texels.set(
      texel.map((channel) => 255 * channel),
      4 * index,
    );
  }
  const texture = new THREE.DataTexture(new Uint8Array(texels.buffer), SIZE, SIZE);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}
