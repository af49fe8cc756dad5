// A driver has miscompiled max(abs(x), abs(y)). So no integer negation or abs may reach a min or max in what drivers
// get, once that is optimised. This needs lavapipe, and the spirv-tools that lie beside PYTHON in CI's environment.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { allStages } from '../support/stages.js';

const PATH = dirname(process.env.PYTHON ?? '') + delimiter + process.env.PATH;
const EXTREME = /^[SU](Min|Max|Clamp)$/;
const MOVES = /^(Bitcast|CopyObject|Composite\w+|VectorShuffle)$/;

/** For each shader, its instructions by their ids. */
function optimised(shaders) {
  const folder = mkdtempSync(join(tmpdir(), 'spirv-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const env = { ...process.env, PATH, MESA_SPIRV_DUMP_PATH: folder, MESA_SHADER_CACHE_DISABLE: 'true' };
  const run = (program, args, input) =>
    execFileSync(program, args, { env, input, maxBuffer: 2 ** 28, stdio: 'pipe' });
  run(process.execPath, ['tests/support/dump-spirv.mjs'], JSON.stringify(shaders));
  return shaders.map((_, number) => {
    const module = run('spirv-opt', ['-O', '--skip-validation', join(folder, `${number}.spv`), '-o', '-']);
    const lines = String(run('spirv-dis', ['-'], module)).matchAll(
      /(%\w+) = Op(?:ExtInst \S+ \S+ (\w+)|(\w+) \S+)(.*)/g,
    );
    return new Map(
      [...lines].map(([, id, extended, plain, rest]) => [
        id,
        { op: extended ?? plain, args: rest.trim().split(' ') },
      ]),
    );
  });
}

function hazardsIn(instructions) {
  const at = (id) => instructions.get(id) ?? { op: '', args: [] };
  const uncast = (id) => (at(id).op === 'Bitcast' ? uncast(at(id).args[0]) : id);
  /** The operands, if this is such an instruction. */
  const match = (id, op) => (at(uncast(id)).op === op ? at(uncast(id)).args.map(uncast) : []);
  const isAll = (id, value) =>
    at(id).op === 'ConstantComposite'
      ? at(id).args.every((part) => isAll(part, value))
      : (at(id).op === 'ConstantNull' && value === 0) || match(id, 'Constant')[0] === String(value);

  /** What it is the negation of. Tint writes ~x + 1. */
  function negated(id) {
    const [[flipped, one], [zero, taken]] = [match(id, 'IAdd'), match(id, 'ISub')];
    if (isAll(one, 1)) return match(flipped, 'Not')[0];
    return isAll(zero, 0) ? taken : match(id, 'SNegate')[0];
  }

  /** The operands of a min or max, or of a form that optimisers turn into one. */
  function extremeOf(id) {
    const { op, args } = at(id);
    const operands = args.map(uncast);
    if (EXTREME.test(op)) return operands;
    const [compared, chosen] = [at(args[0]), operands.slice(1)];
    if (op === 'Select' && /^[SU](Less|Greater)/.test(compared.op))
      return compared.args.every((side) => chosen.includes(uncast(side))) ? chosen : [];
    const isSignOf = (mask, value) =>
      match(match(mask, 'Not')[0] ?? mask, 'ShiftRightArithmetic')[0] === value;
    return op === 'BitwiseAnd' ? operands.filter((value, k) => isSignOf(operands[1 - k], value)) : [];
  }

  function isAbs(id) {
    const [a, b] = extremeOf(id);
    return at(id).op === 'SAbs' || (b !== undefined && (negated(a) === b || negated(b) === a));
  }

  const isRisky = (id) =>
    negated(id) !== undefined || isAbs(id) || (MOVES.test(at(id).op) && at(id).args.some(isRisky));
  return [...instructions.keys()]
    .filter((id) => !isAbs(id) && extremeOf(id).some(isRisky))
    .map((id) => at(id).op);
}

test('no negation or abs reaches a min or max in any stage', async () => {
  const stages = (await allStages()).filter(({ code }) => code.includes('@compute'));
  // With every feature, with none, and with all but the one that replaces code.
  const choices = [() => true, () => false, (name) => name !== 'INSTANT'];
  const variants = stages.flatMap(({ name, code, overrides }) =>
    [...new Set(choices.map((has) => JSON.stringify(overrides.map((key) => [key, Number(has(key))]))))].map(
      (entries) => ({ name, code, constants: Object.fromEntries(JSON.parse(entries)) }),
    ),
  );
  const hazards = optimised(variants).flatMap((instructions, k) =>
    hazardsIn(instructions).map((op) => `${variants[k].name}: ${op}`),
  );
  expect(stages.length).toBeGreaterThan(50);
  expect(hazards).toEqual([]);
});

test('the check finds each such form, also across a call', () => {
  const risky = [
    'max(abs(a), abs(b))',
    'clamp(a, -b, b)',
    'least(-a, b)',
    'masked(-a)',
    'min(vec2(abs(a), b), vec2(b)).x',
  ];
  const shaders = [...risky, 'abs(a) + max(a, b)'].map((form) => ({
    code: `@group(0) @binding(0) var<storage, read_write> words: vec2i;
      fn least(a: i32, b: i32) -> i32 { return select(b, a, a < b); }
      fn masked(a: i32) -> i32 { return a & ~(a >> 31); }
      @compute @workgroup_size(1) fn main() { let a = words.x; let b = words.y; words.x = ${form}; }`,
  }));
  expect(optimised(shaders).map((found) => hazardsIn(found).length > 0)).toEqual([
    ...risky.map(() => true),
    false,
  ]);
});
