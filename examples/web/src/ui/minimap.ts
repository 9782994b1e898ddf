// The course from above, with +Z up, and a dot for each bike.
import type { Track, Vec3 } from "hoversim";
import type { Session } from "../play/session";
import { context2d, element } from "./dom";
import { bikePaint } from "./format";

const ROUTE_POINTS = 300;
const MARGIN = 1.25;
const MIN_SPAN_M = 100;
/** A larger ground would take too long to draw, and the route alone is shown. */
const MAX_LAND_TRIANGLES = 100000;

export class Minimap {
  private readonly canvas = element("minimap", HTMLCanvasElement);
  private readonly context = context2d(this.canvas);
  private readonly course = context2d(this.canvas.cloneNode() as HTMLCanvasElement);
  private centre = { x: 0, z: 0 };
  private pixelsPerMetre = 1;

  show(track: Track): void {
    const { lapLength, def, triangleCount, groundMin, groundMax } = track.info;
    const route = Array.from(
      { length: def.gates.length > 0 ? ROUTE_POINTS + 1 : 0 },
      (_, i) => track.routeSample((lapLength * i) / ROUTE_POINTS).position,
    );
    this.fit(route.length > 0 ? route : [groundMin, groundMax]);

    const { course } = this;
    course.reset();
    if (triangleCount <= MAX_LAND_TRIANGLES) this.drawLand(track);
    course.beginPath();
    for (const { x, z } of route) course.lineTo(...this.place(x, z));
    Object.assign(course, { strokeStyle: "#ffffffcc", lineWidth: 8, lineJoin: "round" });
    course.stroke();
    if (route[0]) this.dot(course, route[0], 7, "#06202f");
  }

  update({ world, subject }: Session): void {
    this.context.reset();
    this.context.drawImage(this.course.canvas, 0, 0);
    const draw = (bike: number, radius: number): void =>
      this.dot(this.context, world.pose(bike).position, radius, bikePaint(world.slot(bike)));
    for (const bike of world.bikes()) draw(bike, 8);
    if (subject !== undefined) draw(subject, 13);
  }

  private fit(points: Vec3[]): void {
    const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
    const span = (values: number[]): number => Math.max(...values) - Math.min(...values);
    const middle = (values: number[]): number => Math.min(...values) + span(values) / 2;
    this.centre = { x: middle(xs), z: middle(zs) };
    this.pixelsPerMetre = this.canvas.width / (MARGIN * Math.max(span(xs), span(zs), MIN_SPAN_M));
  }

  private place(x: number, z: number): [number, number] {
    const { centre, pixelsPerMetre, canvas } = this;
    return [
      canvas.width / 2 - (x - centre.x) * pixelsPerMetre,
      canvas.height / 2 - (z - centre.z) * pixelsPerMetre,
    ];
  }

  private drawLand(track: Track): void {
    const { course } = this;
    const { positions } = track.triangles();
    const at = (index: number): number => positions[index] ?? 0;
    Object.assign(course, { fillStyle: "#a99d76", strokeStyle: "#a99d76" });
    for (let i = 0; i < positions.length; i += 9) {
      if ((at(i + 1) + at(i + 4) + at(i + 7)) / 3 < track.info.def.sea.level) continue;
      course.beginPath();
      for (const corner of [i, i + 3, i + 6])
        course.lineTo(...this.place(at(corner), at(corner + 2)));
      course.closePath();
      course.fill();
      course.stroke(); // This closes the seams between triangles.
    }
  }

  private dot(
    context: CanvasRenderingContext2D,
    { x, z }: Vec3,
    radius: number,
    paint: string,
  ): void {
    context.beginPath();
    // A bike that has left the map stays on its edge.
    const within = (at: number): number =>
      Math.max(radius, Math.min(at, this.canvas.width - radius));
    const [across, down] = this.place(x, z);
    context.arc(within(across), within(down), radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: paint, strokeStyle: "white", lineWidth: 3 });
    context.fill();
    context.stroke();
  }
}
