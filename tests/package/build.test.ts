// The command in a clone, with a stand-in for the build that takes no time.
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { manifest, node, root } from './consumer.js';

test('in a clone the command builds only after a change, and says so', async () => {
  const clone = fs.mkdtempSync(join(tmpdir(), 'jostle2d-clone-'));
  onTestFinished(() => fs.rmSync(clone, { recursive: true }));
  const write = (name, text) => fs.writeFileSync(join(clone, name), text);
  for (const name of ['bin', 'scripts']) fs.cpSync(join(root, name), join(clone, name), { recursive: true });
  for (const name of ['src', 'dist']) fs.mkdirSync(join(clone, name));
  const compile = `node -e "console.log('noise'); fs.copyFileSync('src/main.js', 'dist/cli.js')"`;
  write('package.json', JSON.stringify({ type: 'module', scripts: { compile } }));
  const command = () => node(tmpdir(), join(clone, manifest.bin.jostle2d));

  for (const word of ['first', 'second']) {
    write('src/main.js', `console.log('${word}')`);
    expect(await command()).toEqual({ stdout: `${word}\n`, stderr: expect.stringMatching(/build/i) });
    write('notes.txt', word);
    expect(await command()).toEqual({ stdout: `${word}\n`, stderr: '' });
  }

  fs.rmSync(join(clone, 'src/main.js'));
  await expect(command()).rejects.toThrow('The build failed');
});
