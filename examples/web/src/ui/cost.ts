// Shows how long the simulation and the uploads take in each frame.

const FRAMES = 60;

export class FrameCost {
  private readonly costsMs: number[] = [];

  add(costMs: number): void {
    if (this.costsMs.push(costMs) < FRAMES) return;
    // A mean would be ruled by the frames in which the system ran something else.
    const median = this.costsMs.splice(0).sort((a, b) => a - b)[FRAMES / 2] ?? 0;
    for (const label of document.querySelectorAll(".cost"))
      label.textContent = `Simulation and uploads: ${median.toFixed(1)} ms a frame`;
  }
}
