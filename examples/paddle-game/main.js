// A paddle that moves, pegs that go when they are hit, and a floor that loses the ball.
import { createSimulation } from 'jostle2d';

const [WIDTH, HEIGHT, PIXELS] = [40, 50, 10];
const [BALL, PEG] = [0, 1];
const FRAME = 1 / 60;
const TOP_SPEED = 80;

const paddleAt = (x, speed) => ({ segment: [x - 3, 3, x + 3, 3], radius: 0.8, velocity: [speed, 0] });
const pegs = Array.from({ length: 36 }, (_, k) => ({
  ...{ x: 4 + 4 * (k % 9), y: 32 + 4 * Math.floor(k / 9) },
  ...{ radius: 1.2, mass: 1000, type: PEG },
}));
const scene = {
  box: { width: WIDTH, height: HEIGHT },
  dt: FRAME / 4,
  walls: { bottom: { open: true } },
  discs: pegs,
  obstacles: [paddleAt(WIDTH / 2, 0)],
  expect: { radius: 0.6, mass: 1, speed: 2 * TOP_SPEED },
};
const simulation = await createSimulation(scene, { backend: 'cpu', hits: { types: [PEG] } });

const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
let [aim, balls, left] = [WIDTH / 2, 0, pegs.length];
canvas.onpointermove = ({ offsetX }) => (aim = offsetX / PIXELS);

async function play() {
  // A velocity, and not only a new place, is what gives the ball the paddle's momentum.
  const x = simulation.settings.placedObstacles[0].segment[0] + 3;
  const speed = Math.max(-TOP_SPEED, Math.min((aim - x) / FRAME / 4, TOP_SPEED));
  await simulation.set({ obstacles: [paddleAt(x, speed)] });
  if (simulation.count === left) {
    await simulation.add([
      { x: Math.max(1, Math.min(x, WIDTH - 1)), y: 5, vx: 9, vy: 32, radius: 0.6, type: BALL },
    ]);
    balls++;
  }
  await simulation.advance(FRAME);

  // Of two discs, i has the lower id, which here is the peg's.
  const hit = new Set((await simulation.hits()).i);
  await simulation.remove([...hit]);
  left -= hit.size;
}

async function draw() {
  const { x, y, radius, type } = await simulation.read();
  const { segment, radius: thickness } = simulation.settings.placedObstacles[0];
  context.setTransform(PIXELS, 0, 0, -PIXELS, 0, canvas.height);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  x.forEach((_, k) => {
    context.fillStyle = type[k] === PEG ? '#e69f00' : '#fffaf0';
    context.beginPath();
    context.arc(x[k], y[k], radius[k], 0, 2 * Math.PI);
    context.fill();
  });
  Object.assign(context, { strokeStyle: '#56b4e9', lineWidth: 2 * thickness, lineCap: 'round' });
  context.stroke(new Path2D(`M ${segment.join(' ')}`));
  document.querySelector('output').value = `Ball ${balls}, score ${pegs.length - left}`;
}

while (left > 0) {
  await play();
  await draw();
  await new Promise(requestAnimationFrame);
}
