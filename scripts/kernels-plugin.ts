// Compiles the kernels with AssemblyScript into the module "virtual:kernels": the code, and the layout of every class.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Transform } from 'assemblyscript/transform';
import type { Plugin } from 'vite';
import manifest from '../package.json' with { type: 'json' };

const ID = 'virtual:kernels';
const SOURCES = resolve(import.meta.dirname, '../src/backends/wasm/kernels');
/** Compiling takes seconds, and every build and every run of the tests needs the result. */
const CACHE = resolve(import.meta.dirname, '../.cache/kernels');

const FLAGS = [
  '-O3 --noAssert --runtime stub --enable simd,threads --use abort= --disableWarning 112,201',
  '--importMemory --memoryBase 16 --noExportMemory --sharedMemory --initialMemory 1 --maximumMemory 65536',
].flatMap((line) => line.split(' '));

async function compile(compact: boolean): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  const { Class, PropertyPrototype } = await import('assemblyscript');
  const layouts: Record<string, unknown> = {};
  class Reflect {
    afterCompile(this: Transform, module: Parameters<NonNullable<Transform['afterCompile']>>[0]): void {
      for (const element of this.program.instancesByName.values()) {
        if (!(element instanceof Class) || element.internalName.startsWith('~lib')) continue;
        const fields = [...element.members!.values()].flatMap((member) => {
          const field = member instanceof PropertyPrototype && member.instance;
          return field ? [[field.name, { offset: field.memoryOffset, type: field.type.toString() }]] : [];
        });
        layouts[element.name] = { size: element.nextMemoryOffset, fields: Object.fromEntries(fields) };
      }
      if (compact) return;
      // Inlines every function that has no loop, so that the sources need no decorators, which linters cannot read.
      this.binaryen.setOptimizeLevel(3);
      this.binaryen.setFlexibleInlineMaxSize(400);
      this.binaryen.setShrinkLevel(0);
      module.runPasses(['inlining-optimizing']);
    }
  }
  let binary = Buffer.alloc(0);
  const flags = [...FLAGS, '--shrinkLevel', compact ? '2' : '0'];
  const { error, stderr } = await asc.main(['index.ts', '--baseDir', SOURCES, '-o', 'out.wasm', ...flags], {
    transforms: [Reflect as never],
    writeFile: (_, contents) => void (binary = Buffer.from(contents)),
  });
  if (error) throw new Error(`The kernels do not compile.\n${stderr.toString()}`);
  // After an import's name come its kind, which is 2 for a memory, and its flags.
  const flagsAt = binary.indexOf('memory\x02') + 'memory\x02'.length;
  return `export const layouts = ${JSON.stringify(layouts)};
    export const memoryFlagsAt = ${flagsAt};
    export const packed = '${deflateSync(binary, { level: 9 }).toString('base64')}';`;
}

/** `compact` code is half the size, and slower, as it leaves inlining to the engine. */
export const kernels = ({ compact = false } = {}): Plugin => ({
  name: 'kernels',
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  async load(id) {
    if (id !== `\0${ID}`) return;
    const files = readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => join(SOURCES, name));
    for (const file of files) this.addWatchFile(file);
    const texts = [...files, join(import.meta.dirname, 'kernels-plugin.ts')].map((file) =>
      readFileSync(file, 'utf8'),
    );
    const cached = join(
      CACHE,
      `${hash('sha1', [texts, compact, manifest.devDependencies.assemblyscript].join())}.js`,
    );
    if (!existsSync(cached)) {
      mkdirSync(CACHE, { recursive: true });
      // Another process may be reading.
      writeFileSync(`${cached}.${process.pid}`, await compile(compact));
      renameSync(`${cached}.${process.pid}`, cached);
    }
    return readFileSync(cached, 'utf8');
  },
});
