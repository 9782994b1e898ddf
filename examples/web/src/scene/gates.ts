// Gates, as two pylons and a banner. The next one to ride through is lit.
import type { Gate } from "hoversim";
import * as THREE from "three";

const PYLON_DRAUGHT_M = 3;
const BANNER_HEIGHT_M = 1.5;
const UNLIT = new THREE.Color("#f2f6fa");
const LIT = new THREE.Color("#ffc400");

/** A texture of `columns` by `rows` squares, each dark or light. */
function pattern(
  columns: number,
  rows: number,
  isDark: (x: number, y: number) => boolean,
): THREE.Texture {
  const texels = new Uint8Array(4 * columns * rows);
  for (let i = 0; i < columns * rows; i++)
    texels.set(
      isDark(i % columns, Math.floor(i / columns)) ? [3, 10, 24, 255] : [255, 255, 255, 255],
      4 * i,
    );
  const texture = new THREE.DataTexture(texels, columns, rows);
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

const PYLON = new THREE.CylinderGeometry(0.4, 1, 1, 16).translate(0, 0.5, 0);
const BANNER = new THREE.BoxGeometry(1, 1, 0.3).translate(0, 0.5, 0);
const BANDED = new THREE.MeshPhongMaterial({
  color: new THREE.Color(1.5, 1.5, 1.5),
  map: pattern(1, 16, (_, y) => y === 6 || y === 8 || y === 15),
});
const CHEQUERED = new THREE.MeshBasicMaterial({ map: pattern(32, 2, (x, y) => (x + y) % 2 === 0) });
// Its arrows point in from both ends.
const ARROWED = new THREE.MeshBasicMaterial({
  map: pattern(
    1024,
    64,
    (x, y) => (Math.abs(x - 511.5) - Math.abs(y - 31.5) + 64) % 96 < 36 && y > 7 && y < 56,
  ),
});

/** Places a part of unit size within a gate's frame. */
function partMatrix(gate: Gate, offset: THREE.Vector3Like, size: THREE.Vector3Like): THREE.Matrix4 {
  return new THREE.Matrix4()
    .makeRotationFromQuaternion(new THREE.Quaternion().copy(gate.rotation).normalize())
    .setPosition(gate.position.x, gate.position.y, gate.position.z)
    .multiply(
      new THREE.Matrix4()
        .makeScale(size.x, size.y, size.z)
        .setPosition(offset.x, offset.y, offset.z),
    );
}

export class Gates extends THREE.Group {
  private pylons = new THREE.InstancedMesh(PYLON, BANDED, 0);
  private banners = new THREE.InstancedMesh(BANNER, ARROWED, 0);
  private lit: number | undefined;

  show(gates: Gate[], finish: number): void {
    this.pylons.dispose();
    this.banners.dispose();
    this.pylons = new THREE.InstancedMesh(PYLON, BANDED, 2 * gates.length);
    this.banners = new THREE.InstancedMesh(BANNER, ARROWED, gates.length);
    this.lit = undefined;
    this.clear().add(this.pylons, this.banners);
    gates.forEach((gate, index) => {
      const { halfWidth, height } = gate;
      const pylonSize = { x: 1, y: PYLON_DRAUGHT_M + height + BANNER_HEIGHT_M + 0.5, z: 1 };
      for (const side of [0, 1]) {
        const foot = { x: side ? halfWidth : -halfWidth, y: -PYLON_DRAUGHT_M, z: 0 };
        this.pylons.setMatrixAt(2 * index + side, partMatrix(gate, foot, pylonSize));
      }
      const banner = (depth: number): THREE.Matrix4 =>
        partMatrix(
          gate,
          { x: 0, y: height, z: 0 },
          { x: 2 * halfWidth, y: BANNER_HEIGHT_M, z: depth },
        );
      this.banners.setMatrixAt(index, banner(index === finish ? 0.5 : 1));
      this.paint(index, UNLIT);
      if (index !== finish) return;
      const flag = new THREE.Mesh(BANNER, CHEQUERED);
      flag.applyMatrix4(banner(1.5));
      this.add(flag);
    });
  }

  light(gate: number | undefined): void {
    if (gate === this.lit) return;
    if (this.lit !== undefined) this.paint(this.lit, UNLIT);
    if (gate !== undefined) this.paint(gate, LIT);
    this.lit = gate;
  }

  private paint(gate: number, colour: THREE.Color): void {
    this.pylons.setColorAt(2 * gate, colour);
    this.pylons.setColorAt(2 * gate + 1, colour);
    this.banners.setColorAt(gate, colour);
    for (const { instanceColor } of [this.pylons, this.banners])
      if (instanceColor) instanceColor.needsUpdate = true;
  }
}
