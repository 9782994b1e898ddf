// The sky, and the light that it casts.
import * as THREE from "three";
import daylightShader from "../shaders/daylight.glsl?raw";
import skyFragment from "../shaders/sky.frag?raw";
import skyVertex from "../shaders/sky.vert?raw";
import { makeNoiseTexture } from "./noise";

const SUN = new THREE.Vector3(-0.45, 0.4, 0.8).normalize();

/** The uniforms of daylight.glsl, which all of the page's shaders share. */
export const daylight: Record<string, THREE.IUniform> & { time: THREE.IUniform<number> } = {
  noise: { value: makeNoiseTexture() },
  time: { value: 0 },
  sun: { value: SUN },
  haze: { value: new THREE.Color(0.66, 0.81, 0.93) },
};

export function makeSky(): THREE.Object3D {
  const material = new THREE.ShaderMaterial({
    uniforms: daylight,
    vertexShader: skyVertex,
    fragmentShader: daylightShader + skyFragment,
    side: THREE.BackSide,
    depthWrite: false,
  });
  const dome = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material);
  dome.frustumCulled = false;

  const sun = new THREE.DirectionalLight("#fff2dc", 2.6);
  sun.position.copy(SUN);
  return new THREE.Group().add(dome, sun, new THREE.HemisphereLight("#e4f1ff", "#2f7f96", 2.3));
}
