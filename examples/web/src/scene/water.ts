// The sea, drawn with the library's own shader.
import { constants, type Track, type WorldView, waterShader } from "hoversim";
import * as THREE from "three";
import daylightShader from "../shaders/daylight.glsl?raw";
import foamShader from "../shaders/foam.glsl?raw";
import waterFragment from "../shaders/water.frag?raw";
import waterVertex from "../shaders/water.vert?raw";
import { daylight } from "./sky";
import { MESH_STEP_M, makeWaterMesh } from "./water-mesh";

/** The smallest uniform buffer that WebGL2 promises, and the most wakes that it holds. */
const BLOCK_BYTES = 16384;
const MAX_TRAILS = 28;
/** A block that was never given a binding has this one, and three.js leaves it alone. */
const BLOCK_BINDING = 0;
/** Water has its full colour at this depth. */
const DEEP_M = 16;

function redTexture(texels: Float32Array | Uint8Array, width: number): THREE.DataTexture {
  const type = texels instanceof Float32Array ? THREE.FloatType : THREE.UnsignedByteType;
  const texture = new THREE.DataTexture(
    texels,
    width,
    texels.length / width,
    THREE.RedFormat,
    type,
  );
  texture.needsUpdate = true;
  return texture;
}

export class Water extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  private readonly uniforms = {
    meshCentre: { value: new THREE.Vector2() },
    hsim_shore: { value: new THREE.Texture() },
    seabed: { value: new THREE.Texture() },
  };
  private block: WebGLBuffer | null = null;

  constructor(private readonly gl: WebGL2RenderingContext) {
    super(makeWaterMesh());
    this.material = new THREE.ShaderMaterial({
      defines: { HSIM_UNIFORM_TRAILS: MAX_TRAILS, DEEP_M: DEEP_M.toFixed(1) },
      uniforms: { ...daylight, ...this.uniforms },
      vertexShader: waterShader + waterVertex,
      fragmentShader: waterShader + daylightShader + foamShader + waterFragment,
      transparent: true,
    });
    this.frustumCulled = false;
    this.renderOrder = -1; // Spray and flames are blended over it.
    this.createBlock();
    gl.canvas.addEventListener("webglcontextrestored", () => this.createBlock());
  }

  show(track: Track): void {
    const width = constants.SHORE_TEXTURE_WIDTH;
    const shore = track.shoreTexture() ?? new Float32Array(2 * width);
    // Floats cannot be filtered everywhere, so the colours use a copy of the depths as bytes.
    const depths = shore.subarray(0, shore.length / 2);
    const bytes = Uint8ClampedArray.from(depths, (depth) => (255 * depth) / DEEP_M);

    const { hsim_shore, seabed } = this.uniforms;
    hsim_shore.value.dispose();
    seabed.value.dispose();
    hsim_shore.value = redTexture(shore, width);
    seabed.value = redTexture(new Uint8Array(bytes.buffer), width);
    seabed.value.minFilter = seabed.value.magFilter = THREE.LinearFilter;
  }

  update(world: WorldView, blend: number, { x, z }: THREE.Vector3): void {
    const { gl } = this;
    this.uniforms.meshCentre.value
      .set(x, z)
      .divideScalar(MESH_STEP_M)
      .round()
      .multiplyScalar(MESH_STEP_M);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, BLOCK_BINDING, this.block);
    gl.bufferSubData(
      gl.UNIFORM_BUFFER,
      0,
      world.waterBlock(blend, { x, z, maxTrails: MAX_TRAILS }),
    );
  }

  private createBlock(): void {
    const { gl } = this;
    this.block = gl.createBuffer();
    gl.bindBuffer(gl.UNIFORM_BUFFER, this.block);
    gl.bufferData(gl.UNIFORM_BUFFER, BLOCK_BYTES, gl.DYNAMIC_DRAW);
  }
}
