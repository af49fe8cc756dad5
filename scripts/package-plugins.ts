// What the package ships besides its code.
import { toJsonSchema } from '@valibot/to-json-schema';
import type { Plugin } from 'vite';
import { sceneSchema } from '../src/scene/schema.js';

/** A JSON Schema of the scene, made from the validator so that the two cannot part. */
export const jsonSchema = (): Plugin => ({
  name: 'scene-schema',
  generateBundle() {
    const schema = toJsonSchema(sceneSchema, {
      // The only custom check is for a column of discs, which in JSON is a list.
      overrideSchema: ({ valibotSchema }) =>
        valibotSchema.type === 'custom' ? { type: 'array', items: { type: 'number' } } : undefined,
    });
    const source = JSON.stringify({ title: 'jostle2d scene', ...schema }, null, 2);
    this.emitFile({ type: 'asset', fileName: 'scene.schema.json', source });
  },
});

/** TypeScript 5 needs @webgpu/types. From 6 on its own library has WebGPU, and the two conflict. */
export const typesForTypeScript5 = (): Plugin => ({
  name: 'types-for-typescript-5',
  generateBundle() {
    for (const entry of ['index', 'node', 'draw', 'gsd']) {
      const source = `/// <reference types="@webgpu/types" />\nexport * from '../${entry}.js';\n`;
      this.emitFile({ type: 'asset', fileName: `types/ts5/${entry}.d.ts`, source });
    }
  },
});

/** For a single file. The bundler's own way wraps every module in a function, which is larger and slows the hot loops. */
export const importsUpFront = (): Plugin => ({
  name: 'imports-up-front',
  transform: {
    filter: { id: /\/src\/.*\.ts$/ },
    handler(source) {
      const imports: string[] = [];
      const code = source.replace(/\bimport\((["'].+?["'])\)/g, (_, path) => {
        imports.push(`import * as module${imports.length} from ${path};`);
        return `Promise.resolve(module${imports.length - 1})`;
      });
      return [code, ...imports].join('\n');
    },
  },
});
