// What a newcomer does with an empty box, on any back end and with a mouse or a finger.
import { expect } from 'vitest';
import { until } from './browser.js';

/** While it is paused, with the wall in hand: draws a funnel, pours grains into it, and gives the link and the hash. */
export async function buildFunnel(user, steps) {
  await user.drag([-90, -60], [-50, -25], [-10, 10]);
  await user.drag([90, -60], [10, 10]);
  await user.press('Pour');
  await user.drag([-40, -70], [40, -70]);
  await until(async () => Number(await user.value('count'))).toBeGreaterThan(10);
  await user.play();
  await user.runOn(steps);
  await user.pause();
  const { events, friction } = await user.scene();
  expect(events.findLast(({ set }) => set.obstacles).set.obstacles).toHaveLength(2);
  expect(friction).toBeGreaterThan(0);
  return { link: await user.copied(() => user.press('Copy link')), where: await user.where() };
}
