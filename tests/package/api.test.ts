// api.md lists every export of all entries with its type. After a deliberate change, run `npm run api`.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { expect, test } from 'vitest';
import { root } from './consumer.js';

const folder = join(root, '.cache/api');

function reportOfBuiltTypes() {
  // One entry for all, so that what they share is listed once.
  const entry = join(folder, 'entries.d.ts');
  const lines = Object.entries({
    jostle2d: 'index',
    jostle2d_node: 'node',
    jostle2d_draw: 'draw',
    jostle2d_gsd: 'gsd',
  }).map(([name, file]) => `import * as ${name} from '../../dist/types/${file}.js';\nexport { ${name} };\n`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(entry, lines.join(''));
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { files: [entry], compilerOptions } },
      // "Forgotten" types are not exported by name, but exports are made of them.
      apiReport: {
        enabled: true,
        reportFolder: folder,
        reportTempFolder: folder,
        includeForgottenExports: true,
      },
    },
  });
  Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
  // Its comments only say what has a docstring.
  return readFileSync(config.reportFilePath, 'utf8').replace(/^ *\/\/.*\n/gm, '');
}

test('the exported API is that in api.md, which `npm run api` rewrites', async () => {
  await expect(reportOfBuiltTypes()).toMatchFileSnapshot('./api.md');
});
