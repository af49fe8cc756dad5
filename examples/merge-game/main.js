// Drop fruit into a box: two of a kind that touch become one of the next. All lengths are pixels, and times seconds.
// Serve it with: npx vite examples/merge-game
import { mount } from 'jostle2d';

const [WIDTH, HEIGHT] = [400, 560];
const [DROP_HEIGHT, BRIM] = [0.92 * HEIGHT, 0.84 * HEIGHT];
const RADII = [14, 20, 27, 35, 44, 54, 66, 80, 96];
const COLORS = [
  'crimson',
  'hotpink',
  'mediumpurple',
  'orange',
  'tomato',
  'gold',
  'yellowgreen',
  'teal',
  'forestgreen',
];
const SECONDS = { betweenDrops: 0.4, overBrim: 2 };

const scene = { box: { width: WIDTH, height: HEIGHT }, gravity: [0, -1500], restitution: 0.2, friction: 0.3 };

const [canvas, output, dialog, next] = ['canvas', 'output', 'dialog', '#next'].map((selector) =>
  document.querySelector(selector),
);
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
let view, game;

function fruit(type, x, y) {
  const radius = RADII[type];
  return {
    type,
    radius,
    mass: radius ** 2,
    x: clamp(x, radius, WIDTH - radius),
    y: clamp(y, radius, HEIGHT - radius),
  };
}

async function merge(simulation, { id, type, x, y }) {
  const { i, j } = await simulation.pairs({ distance: 1 });
  const [gone, born] = [new Set(), []];
  for (let pair = 0; pair < i.length; pair++) {
    const [a, b] = [id.indexOf(i[pair]), id.indexOf(j[pair])];
    if (type[a] !== type[b] || gone.has(id[a]) || gone.has(id[b])) continue;
    gone.add(id[a]).add(id[b]);
    game.score += 2 ** type[a];
    // Two of the largest just vanish.
    if (type[a] + 1 < RADII.length) born.push(fruit(type[a] + 1, (x[a] + x[b]) / 2, (y[a] + y[b]) / 2));
  }
  await simulation.remove([...gone]);
  await simulation.add(born);
}

// Whether some fruit has been over the brim for longer than it takes to fall through.
function isFull({ id, y, radius }, time) {
  const over = [...id].filter((_, k) => y[k] + radius[k] > BRIM);
  game.overSince = new Map(over.map((one) => [one, game.overSince.get(one) ?? time]));
  return [...game.overSince.values()].some((since) => time - since > SECONDS.overBrim);
}

function show({ type, x, radius }, isReady) {
  output.value = `Score ${game.score}`;
  Object.assign(next.style, {
    left: `${(100 * x) / WIDTH}%`,
    width: `${(200 * radius) / WIDTH}%`,
    background: COLORS[type],
    opacity: isReady ? 1 : 0.3,
  });
}

async function onFrame(simulation) {
  const { time } = simulation.settings;
  const discs = await simulation.read();
  await merge(simulation, discs);
  const held = fruit(game.type, game.aim, DROP_HEIGHT);
  show(held, time >= game.readyAt);
  if (isFull(discs, time)) {
    view.pause();
    dialog.querySelector('h2').textContent = `Full, with ${game.score} points`;
    dialog.showModal();
  } else if (game.wantsDrop && time >= game.readyAt) {
    Object.assign(game, {
      wantsDrop: false,
      readyAt: time + SECONDS.betweenDrops,
      type: Math.floor(4 * Math.random()),
    });
    // A little aside, or fruit would balance in a tower.
    await simulation.add([{ ...held, vx: Math.random() - 0.5 }]);
  }
}

async function start() {
  game = { aim: WIDTH / 2, type: 0, score: 0, readyAt: 0, wantsDrop: false, overSince: new Map() };
  // A game reads its few discs in every frame, which is quickest on the CPU.
  view = await mount(canvas, scene, {
    backend: 'cpu',
    colors: { types: COLORS, background: 'transparent' },
    onFrame,
  });
}

await start();
dialog.onclose = start;
canvas.onpointermove = canvas.onpointerdown = (event) => ([game.aim] = view.pointAt(event));
canvas.onpointerup = () => (game.wantsDrop = true);
onkeydown = ({ key }) => {
  game.aim = clamp(game.aim + ({ ArrowLeft: -20, ArrowRight: 20 }[key] ?? 0), 0, WIDTH);
  if (key === ' ') game.wantsDrop = true;
};
