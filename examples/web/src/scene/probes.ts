// Shows where a bike's probes read the surface, as a pin from each point up to the hull's height.
import { type BikeId, constants, type ProbeSource, type WorldView } from "hoversim";
import * as THREE from "three";

const BALL = new THREE.SphereGeometry(0.08, 12, 8);
const STEM = new THREE.CylinderGeometry(0.015, 0.015, 1, 6).translate(0, 0.5, 0);
const COLOURS: Record<ProbeSource, string> = {
  none: "black",
  water: "#ffe500",
  ground: "#39ff7a",
  ledge: "#ff3b3b",
};

class Pin extends THREE.Group {
  // It is drawn last and through everything, since a probe is often under a crest or the hull.
  readonly paint = new THREE.MeshBasicMaterial({ depthTest: false, transparent: true });
  readonly stem = new THREE.Mesh(STEM, this.paint);

  constructor() {
    super();
    this.add(new THREE.Mesh(BALL, this.paint), this.stem);
    this.renderOrder = 2;
  }
}

export class Probes extends THREE.Group {
  private readonly pins = Array.from({ length: constants.PROBE_COUNT }, () => new Pin());

  constructor() {
    super();
    this.add(...this.pins);
  }

  update(world: WorldView, bike: BikeId, blend: number): void {
    const { probes } = world.probes(bike);
    const centre = probes[constants.PROBE_CENTRE];
    const { position } = world.pose(bike, blend);
    this.pins.forEach((pin, index) => {
      const probe = probes[index];
      pin.visible = probe !== undefined && probe.source !== "none";
      if (!probe || !centre) return;
      // They were read before the bike moved, so they are carried along with it.
      pin.position.set(
        position.x + probe.x - centre.x,
        probe.height,
        position.z + probe.z - centre.z,
      );
      pin.stem.scale.y = position.y - probe.height;
      pin.paint.color.set(COLOURS[probe.source]);
    });
  }
}
