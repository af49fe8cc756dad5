import loadBox2d from 'box2d3-wasm';
import { readFileSync } from 'node:fs';
import { timeEngine, wallsAround } from './game-engine.js';

const FOR_A_GAS = { enableSleep: false, enableContinuous: false, restitutionThreshold: 0 };
/** Those of its manual, which has it work in metres. */
const [USUAL_SUBSTEPS, PIXELS_A_METRE] = [4, 100];

function openWorld(b2, { discs, box, dt, gravity = 0, friction = 0, restitution = 1 }, settings, substeps) {
  const world = b2.b2CreateWorld(
    Object.assign(b2.b2DefaultWorldDef(), { gravity: new b2.b2Vec2(0, gravity), ...settings }),
  );
  const shape = b2.b2DefaultShapeDef();
  shape.material = Object.assign(shape.material, { friction, restitution });

  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  for (const { x, y, halfWidth, halfHeight } of wallsAround(box, gravity ? 0 : undefined)) {
    const slab = b2.b2MakeOffsetBox(halfWidth, halfHeight, new b2.b2Vec2(x, y), b2.b2MakeRot(0));
    b2.b2CreatePolygonShape(ground, shape, slab);
  }

  const definition = Object.assign(b2.b2DefaultBodyDef(), { type: b2.b2BodyType.b2_dynamicBody });
  const circle = Object.assign(new b2.b2Circle(), { center: new b2.b2Vec2(0, 0) });
  const bodies = Array.from(discs.x, (x, i) => {
    definition.position.Set(x, discs.y[i]);
    definition.linearVelocity.Set(discs.vx[i], discs.vy[i]);
    const body = b2.b2CreateBody(world, definition);
    circle.radius = discs.radius[i];
    shape.density = discs.mass[i] / Math.PI / discs.radius[i] ** 2;
    b2.b2CreateCircleShape(body, shape, circle);
    return body;
  });
  return {
    step: () => b2.b2World_Step(world, dt, substeps),
    velocities: () => bodies.map((body) => b2.b2Body_GetLinearVelocity(body)),
    places: () => bodies.map((body) => b2.b2Body_GetPosition(body)),
    close: () => b2.b2DestroyWorld(world),
  };
}

export async function open() {
  const b2 = await loadBox2d();
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  return {
    version: `box2d3-wasm ${dependencies['box2d3-wasm']}`,
    time: (start, pace) => timeEngine(openWorld(b2, start, FOR_A_GAS, 1), start, pace),
  };
}

/** At its defaults, from a scene in pixels and its discs. */
export async function ballPitInBox2d({ box, gravity, friction, restitution }, start, dt, frames) {
  const inMetres = (pixels) => pixels / PIXELS_A_METRE;
  const [x, y, radius] = [start.x, start.y, start.radius].map((column) => column.map(inMetres));
  const scaled = {
    discs: { ...start, x, y, radius },
    box: { width: inMetres(box.width), height: inMetres(box.height) },
  };
  const world = openWorld(
    await loadBox2d(),
    { ...scaled, dt, gravity: inMetres(gravity[1]), friction, restitution },
    {},
    USUAL_SUBSTEPS,
  );
  const started = performance.now();
  for (let frame = 0; frame < frames; frame++) world.step();
  const [ms, places] = [performance.now() - started, world.places()];
  const inPixels = (axis) => places.map((place) => PIXELS_A_METRE * place[axis]);
  const discs = { x: inPixels('x'), y: inPixels('y'), radius: start.radius };
  world.close();
  return { ms, discs };
}
