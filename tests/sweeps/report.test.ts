import { expect, onTestFinished, test, vi } from 'vitest';
import { shaders } from '../../src/backends/gpu/shaders.js';
import { Workspace } from '../../src/backends/gpu/workspace.js';
import { report } from '../../src/node.js';

test('the report reaches every stage, and finds no difference', async () => {
  const stage = vi.spyOn(Workspace.prototype, 'stage');
  onTestFinished(() => stage.mockRestore());
  const { same } = await report();
  const reached = stage.mock.calls.map(([{ name }]) => name);
  const stages = Object.values(shaders).filter((shader) => shader !== shaders.buffers);
  expect(stages.map(({ name }) => name).filter((name) => !reached.includes(name))).toEqual([]);
  expect(same).toBe(true);
});
