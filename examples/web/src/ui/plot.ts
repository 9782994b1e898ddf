// A scrolling plot of one angle, with a point for each tick.
import { constants } from "hoversim";
import { context2d, element, setText } from "./dom";

const POINTS: number = 8 * constants.DEFAULT_TICK_RATE;

export class Plot {
  private readonly context: CanvasRenderingContext2D;
  private readonly degrees: number[] = [];

  constructor(
    private readonly name: string,
    private readonly paint: string,
    private readonly limitDegrees: number,
  ) {
    this.context = context2d(element(`${name}-plot`, HTMLCanvasElement));
  }

  clear(): void {
    this.degrees.length = 0;
  }

  add(radians: number): void {
    if (this.degrees.push((radians * 180) / Math.PI) > POINTS) this.degrees.shift();
  }

  draw(): void {
    const { context, degrees, limitDegrees } = this;
    const { width, height } = context.canvas;
    context.reset();
    context.fillStyle = "#ffffff18";
    context.fillRect(0, 0, width, height);
    context.fillRect(0, height / 2 - 1, width, 2);
    Object.assign(context, { fillStyle: "#b5cfdd", font: "22px system-ui, sans-serif" });
    context.fillText(`+${limitDegrees}°`, 6, 24);
    context.fillText(`−${limitDegrees}°`, 6, height - 8);

    degrees.forEach((angle, i) => {
      const age = (degrees.length - 1 - i) / POINTS;
      context.lineTo(width * (1 - age), (height / 2) * (1 - angle / limitDegrees));
    });
    Object.assign(context, { strokeStyle: this.paint, lineWidth: 3, lineJoin: "round" });
    context.stroke();
    const rms = Math.hypot(...degrees) / Math.sqrt(degrees.length || 1);
    setText(`${this.name}-spread`, `${rms.toFixed(1)}° RMS over 8 s`);
  }
}
