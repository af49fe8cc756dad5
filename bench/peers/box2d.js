import loadBox2d from 'box2d3-wasm';
import { readFileSync } from 'node:fs';
import { timeEngine, wallsAround } from './game-engine.js';

const SUBSTEPS = 1;

function openWorld(b2, { discs, box, dt }) {
  const world = b2.b2CreateWorld(
    Object.assign(b2.b2DefaultWorldDef(), {
      gravity: new b2.b2Vec2(0, 0),
      enableSleep: false,
      enableContinuous: false,
      restitutionThreshold: 0,
    }),
  );
  const shape = b2.b2DefaultShapeDef();
  shape.material = Object.assign(shape.material, { friction: 0, restitution: 1 });

  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  for (const { x, y, halfWidth, halfHeight } of wallsAround(box)) {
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
    step: () => b2.b2World_Step(world, dt, SUBSTEPS),
    velocities: () => bodies.map((body) => b2.b2Body_GetLinearVelocity(body)),
    close: () => b2.b2DestroyWorld(world),
  };
}

export async function open() {
  const b2 = await loadBox2d();
  const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  return {
    version: `box2d3-wasm ${dependencies['box2d3-wasm']}`,
    time: (start, pace) => timeEngine(openWorld(b2, start), start, pace),
  };
}
