// three.js draws a million discs, which never leave the GPU. Scroll to zoom, drag to pan, and add ?count=1000 for fewer.
// Serve it with: npm install three && npx vite examples/three
import { createSimulation, presets, requiredLimits } from 'jostle2d';
import { MapControls } from 'three/addons/controls/MapControls.js';
import { color, instancedBufferAttribute, mix, uv, vec3 } from 'three/tsl';
import * as THREE from 'three/webgpu';

const status = document.querySelector('p');

async function start() {
  const count = Number(new URLSearchParams(location.search).get('count') ?? 1_000_000);
  const gas = presets.gas({ count });
  const { width, height } = gas.box;

  const canvas = document.querySelector('canvas');
  const renderer = await new THREE.WebGPURenderer({ canvas, requiredLimits: requiredLimits(gas) }).init();
  const { device } = renderer.backend;
  const simulation = await createSimulation(gas, { device });

  // For each disc: x, y and radius, and then its velocity. three.js gives such an attribute a storage buffer.
  const shapes = new THREE.StorageInstancedBufferAttribute(count, 4);
  const velocities = new THREE.StorageInstancedBufferAttribute(count, 2);

  const shape = instancedBufferAttribute(shapes);
  const speed = instancedBufferAttribute(velocities).length();
  const discs = new THREE.Sprite(
    new THREE.SpriteNodeMaterial({
      positionNode: vec3(shape.xy, 0),
      scaleNode: shape.z.mul(2),
      colorNode: mix(color('#ff5a10'), color('#ffe020'), speed.div(3).saturate()),
      maskNode: uv().distance(0.5).lessThan(0.5),
    }),
  );
  Object.assign(discs, { count, frustumCulled: false });

  const scene = new THREE.Scene().add(discs);
  scene.background = new THREE.Color('black');
  const camera = new THREE.OrthographicCamera(-width / 2, width / 2, height / 2, -height / 2, 0, 2);
  camera.position.set(width / 2, height / 2, 1);
  const controls = new MapControls(camera, canvas);
  Object.assign(controls, { enableRotate: false, screenSpacePanning: true, zoomToCursor: true });
  controls.target.set(width / 2, height / 2, 0);
  controls.update();

  // The first frame makes the buffers, into which the simulation then writes.
  renderer.render(scene, camera);
  const bufferOf = (attribute) => renderer.backend.get(attribute).buffer;
  const targets = {
    positions: { buffer: bufferOf(shapes), stride: 16 },
    radii: { buffer: bufferOf(shapes), stride: 16, offset: 8 },
    velocities: bufferOf(velocities),
  };

  async function frame() {
    const encoder = device.createCommandEncoder();
    simulation.encode(encoder, 2);
    simulation.encodeExport(encoder, targets);
    device.queue.submit([encoder.finish()]);
    renderer.render(scene, camera);

    // Awaiting it keeps a slow GPU from falling behind.
    await simulation.sync();
    status.textContent = `step ${simulation.settings.step}, with ${count.toLocaleString('en')} discs`;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
}

if (await navigator.gpu?.requestAdapter()) await start();
else status.textContent = 'This page needs WebGPU, which this browser does not offer.';
