import type { RouteLocation, RouteSample, TrackInfo, Vec3 } from "./generated.js";
import { constants, layouts } from "./generated.js";
import { Resource } from "./resource.js";

/** Solid ground, ready for a vertex buffer. */
export interface Triangles {
  /** Nine for each triangle: x, y and z of each corner. */
  positions: Float32Array<ArrayBuffer>;
  /** One for each triangle: an index into `materials`. */
  materials: Uint8Array<ArrayBuffer>;
}

/** An immutable course: sea, ground, gates, racing line and pads. */
export class Track extends Resource {
  #info: TrackInfo | undefined;

  get info(): TrackInfo {
    const { address } = this;
    this.#info ??= this.module.call("hsim_track_info", address);
    return this.#info;
  }

  /** The fixed ground, or the shape that the pose of a float or a platform names. */
  triangles(shape: number = constants.FIXED_SHAPE): Triangles {
    const { size, members } = layouts.HsimTriangle;
    const count = this.module.call("hsim_track_triangles", this.address, shape, null, 0);
    const bytes = new Uint8Array(count * size);
    this.module.call("hsim_track_triangles", this.address, shape, bytes, count);

    const triangles = { positions: new Float32Array(9 * count), materials: new Uint8Array(count) };
    const corners = new Uint8Array(triangles.positions.buffer);
    const cornersSize = members.corners.layout.size;
    for (let i = 0; i < count; i++) {
      const start = i * size + members.corners.offset;
      corners.set(bytes.subarray(start, start + cornersSize), i * cornersSize);
      triangles.materials[i] = bytes[i * size + members.material.offset] ?? 0;
    }
    return triangles;
  }

  /** The texture that the water's shader needs, or null if the track has no shore. */
  shoreTexture(): Float32Array<ArrayBuffer> | null {
    const texels = this.module.call("hsim_track_shore_texture", this.address);
    const count = constants.SHORE_TEXTURE_WIDTH * constants.SHORE_TEXTURE_HEIGHT;
    const size = count * Float32Array.BYTES_PER_ELEMENT;
    return texels ? new Float32Array(this.module.copy(texels, size).buffer) : null;
  }

  /** The route, `distance` metres from gate 0. */
  routeSample(distance: number): RouteSample {
    return this.module.get("hsim_route_sample", this.address, distance);
  }

  routeLocate(position: Vec3): RouteLocation {
    return this.module.get("hsim_route_locate", this.address, position);
  }
}
