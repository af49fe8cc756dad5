import { expect, test } from 'vitest';
import { readParticles, readSource, writeParticles } from '../../src/index.js';

const bytesOf = async (chunks) => new Uint8Array(await new File([...chunks], 'discs').arrayBuffer());

test('a browser reads and writes every format', async () => {
  const { scene } = readParticles(await bytesOf(['\ufeffX;Y;r\r\n1,5;2;0,25\r\n']));
  expect([...scene.discs.x, ...scene.discs.radius]).toEqual([1.5, 0.25]);
  for (const format of ['csv', 'xyz', 'dump'])
    expect(readSource(await bytesOf(writeParticles(scene.discs, { format }))).source).toEqual(scene);
  expect(() => readSource('{\n"box" 1}', { name: 'f' })).toThrow('f, line 2: the JSON is broken');
});
