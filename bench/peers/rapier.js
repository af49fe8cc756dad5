import rapier from '@dimforge/rapier2d-compat';
import { timeEngine, wallsAround } from './game-engine.js';

function openWorld({ discs, box, dt }) {
  const world = new rapier.World({ x: 0, y: 0 });
  Object.assign(world.integrationParameters, { dt, numSolverIterations: 1, maxCcdSubsteps: 0 });
  const elastic = (collider) => collider.setRestitution(1).setFriction(0);
  for (const { x, y, halfWidth, halfHeight } of wallsAround(box))
    world.createCollider(elastic(rapier.ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y)));

  const bodies = Array.from(discs.x, (x, i) => {
    const body = world.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(x, discs.y[i])
        .setLinvel(discs.vx[i], discs.vy[i])
        .setCanSleep(false),
    );
    world.createCollider(elastic(rapier.ColliderDesc.ball(discs.radius[i]).setMass(discs.mass[i])), body);
    return body;
  });
  // After each step this visits every body from JavaScript, in search of new ones. None are ever made here.
  world.mapNewSoftBodies = () => {};
  return {
    step: () => world.step(),
    velocities: () => bodies.map((body) => body.linvel()),
    close: () => world.free(),
  };
}

export async function open() {
  await rapier.init();
  return { version: rapier.version(), time: (start, pace) => timeEngine(openWorld(start), start, pace) };
}
