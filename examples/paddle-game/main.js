// A paddle that moves, pegs that go when they are hit, and a floor that loses the ball.
// Serve it with: npx vite examples/paddle-game
import { mount } from 'jostle2d';

const [WIDTH, HEIGHT] = [40, 50];
const [BALL, PEG] = [0, 1];
const BALLS = 3;
const BALL_SPEED = 34;
const PADDLE_SPEED = 80;

// The top of a large circle, so that where the ball lands decides where it goes.
const paddleAt = (x, speed) => ({ circle: [x, -6], radius: 8, velocity: [speed, 0] });
const pegs = Array.from({ length: 21 }, (_, k) => ({
  x: 5 + 5 * (k % 7),
  y: 34 + 5 * Math.floor(k / 7),
  radius: 1.7,
  type: PEG,
  pinned: true,
}));
const scene = {
  box: { width: WIDTH, height: HEIGHT },
  walls: { bottom: { open: true } },
  discs: pegs,
  obstacles: [paddleAt(WIDTH / 2, 0)],
};

const [canvas, output, dialog] = ['canvas', 'output', 'dialog'].map((tag) => document.querySelector(tag));
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
let view, aim, ballsLeft, pegsLeft, serveAt;

// A velocity, and not only a new place, is what lets the paddle push the ball.
async function steer(simulation) {
  const [x] = simulation.settings.placedObstacles[0].circle;
  const speed = clamp(12 * (aim - x), -PADDLE_SPEED, PADDLE_SPEED);
  await simulation.set({ obstacles: [paddleAt(x, speed)] });
  return x;
}

// The ball keeps its speed, and never flies so flat that it does not come back.
async function straighten(simulation) {
  const { id, type, vx, vy } = await simulation.read();
  const k = type.indexOf(BALL);
  if (k < 0) return;
  const angle = Math.sign(vy[k] || 1) * clamp(Math.abs(Math.atan2(vy[k], vx[k])), 0.4, Math.PI - 0.4);
  await simulation.update([
    { id: id[k], vx: BALL_SPEED * Math.cos(angle), vy: BALL_SPEED * Math.sin(angle) },
  ]);
}

async function serve(simulation, x) {
  const { time } = simulation.settings;
  serveAt ??= time + 1;
  if (time < serveAt) return;
  serveAt = undefined;
  ballsLeft--;
  const vx = (x < WIDTH / 2 ? 0.28 : -0.28) * BALL_SPEED;
  await simulation.add([
    { x: clamp(x, 1, WIDTH - 1), y: 4, vx, vy: 0.96 * BALL_SPEED, radius: 0.7, type: BALL },
  ]);
}

function end(words) {
  view.pause();
  dialog.querySelector('h2').textContent = words;
  dialog.showModal();
}

async function onFrame(simulation) {
  const x = await steer(simulation);
  // Kind 0 is two discs. Of those, i has the lower id, which here is the peg's.
  const { i, kind } = await simulation.hits();
  const hit = new Set(i.filter((_, k) => kind[k] === 0));
  await simulation.remove([...hit]);
  pegsLeft -= hit.size;
  if (i.length > 0) await straighten(simulation);

  const hasBall = simulation.count > pegsLeft;
  if (pegsLeft === 0) end('You win');
  else if (!hasBall && ballsLeft === 0) end('Game over');
  else if (!hasBall) await serve(simulation, x);
  output.value = `Score ${pegs.length - pegsLeft} of ${pegs.length}, spare balls ${ballsLeft}`;
}

async function start() {
  [aim, ballsLeft, pegsLeft, serveAt] = [WIDTH / 2, BALLS, pegs.length, undefined];
  // A game reads its few discs in every frame, which is quickest on the CPU.
  view = await mount(canvas, scene, {
    backend: 'cpu',
    hits: true,
    colors: { types: ['ivory', 'orange'] },
    onFrame,
  });
}

await start();
dialog.onclose = start;
onpointermove = onpointerdown = (event) => (aim = clamp(view.pointAt(event)[0], 0, WIDTH));
onkeydown = ({ key }) => (aim = clamp(aim + ({ ArrowLeft: -4, ArrowRight: 4 }[key] ?? 0), 0, WIDTH));
