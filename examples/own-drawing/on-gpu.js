// Steps and draws in one encoder. The discs never leave the GPU.
export function framesOnGpu(canvas, simulation) {
  const { device } = simulation;
  const { box } = simulation.settings;
  const context = canvas.getContext('webgpu');
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  // For each disc: x, y and radius.
  const stride = 12;
  const buffer = device.createBuffer({
    size: stride * simulation.count,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.VERTEX,
  });

  const module = device.createShaderModule({
    code: `
      struct Corner { @builtin(position) position: vec4f, @location(0) offset: vec2f }

      @vertex fn place(@builtin(vertex_index) k: u32, @location(0) disc: vec3f) -> Corner {
        let offset = vec2f(vec2u(k & 1, k >> 1)) * 2 - 1;
        let at = (disc.xy + disc.z * offset) / vec2f(${box.width}, ${box.height});
        return Corner(vec4f(at * 2 - 1, 0, 1), offset);
      }

      @fragment fn paint(corner: Corner) -> @location(0) vec4f {
        if (length(corner.offset) > 1) { discard; }
        return vec4f(1, 0.6, 0.1, 1);
      }`,
  });
  const attributes = [{ shaderLocation: 0, offset: 0, format: 'float32x3' }];
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers: [{ arrayStride: stride, stepMode: 'instance', attributes }] },
    fragment: { module, targets: [{ format }] },
    primitive: { topology: 'triangle-strip' },
  });

  return async (steps) => {
    const encoder = device.createCommandEncoder();
    simulation.encode(encoder, steps);
    simulation.encodeExport(encoder, { positions: { buffer, stride }, radii: { buffer, stride, offset: 8 } });

    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store', clearValue: [0, 0, 0, 1] }],
    });
    pass.setPipeline(pipeline);
    pass.setVertexBuffer(0, buffer);
    pass.draw(4, simulation.count);
    pass.end();
    device.queue.submit([encoder.finish()]);

    // Awaiting it is optional, and keeps a slow GPU from falling behind.
    await simulation.sync();
  };
}
