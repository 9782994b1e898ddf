// Reads back where the page's own draw call puts the water's vertices, by transform feedback.

/** Runs in the page, before its script. Set `window.drawnWater` to null to ask for a reading. */
export function watchWater() {
  const prototype = WebGL2RenderingContext.prototype;
  const { linkProgram, drawElements, drawArrays } = prototype;
  const waterPrograms = new WeakSet();

  prototype.linkProgram = function (program) {
    const sources = this.getAttachedShaders(program).map((shader) => this.getShaderSource(shader));
    if (sources.some((source) => source.includes("hsim_water_sample"))) {
      this.transformFeedbackVaryings(program, ["world"], this.SEPARATE_ATTRIBS);
      waterPrograms.add(program);
    }
    linkProgram.call(this, program);
  };

  function readVertices(gl, program) {
    const attribute = gl.getAttribLocation(program, "position");
    gl.bindBuffer(
      gl.COPY_READ_BUFFER,
      gl.getVertexAttrib(attribute, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
    );
    const vertices = new Float32Array(
      gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE) / 4,
    );
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, gl.createBuffer());
    gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, vertices.byteLength, gl.STATIC_READ);
    gl.enable(gl.RASTERIZER_DISCARD);
    gl.beginTransformFeedback(gl.POINTS);
    drawArrays.call(gl, gl.POINTS, 0, vertices.length / 3);
    gl.endTransformFeedback();
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, vertices);
    gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
    return btoa(
      Array.from(new Uint8Array(vertices.buffer), (byte) => String.fromCharCode(byte)).join(""),
    );
  }

  prototype.drawElements = function (...values) {
    const program = this.getParameter(this.CURRENT_PROGRAM);
    if (window.drawnWater === null && waterPrograms.has(program))
      window.drawnWater = readVertices(this, program);
    drawElements.apply(this, values);
  };
}

/** Draws a frame, and gives the vertices within `range` metres of `centre`. */
export async function drawnWater(game, centre, range) {
  await game.page.evaluate("window.drawnWater = null");
  await game.draw();
  const bytes = Buffer.from(await game.page.evaluate("window.drawnWater"), "base64");
  const floats = new Float32Array(Uint8Array.from(bytes).buffer);
  const [x, y, z] = [0, 1, 2].map((axis) => floats.filter((_, i) => i % 3 === axis));
  const isNear = (_, i) => Math.hypot(x[i] - centre.x, z[i] - centre.z) < range;
  return { x: x.filter(isNear), y: y.filter(isNear), z: z.filter(isNear) };
}
