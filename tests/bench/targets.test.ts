import { describe, expect, test } from 'vitest';
import { markdownOf } from '../../bench/report/markdown.js';
import { judgeTargets } from '../../bench/report/targets.js';

const run = (backend, method, size, msPerStep, more = {}) => ({
  scene: 'gas',
  backend,
  method,
  size,
  count: size,
  msPerStep,
  bytesPerDisc: 80,
  ...more,
});

function resultsOf(runs, { software = false, ...more } = {}) {
  const hardware = { gpu: { name: 'Adapter', software } };
  const results = { command: '', date: '', options: {}, hardware, runs, skipped: [], ...more };
  return { ...results, targets: judgeTargets(results) };
}

const judged = (pattern, runs, more) => resultsOf(runs, more).targets.find(({ what }) => pattern.test(what));

describe("the benchmark's targets", () => {
  const againstCuda = (ms) => [run('gpu', 'grid', 1e6, ms), run('gpu', 'cuda', 1e6, 2)];

  test('are met up to their bound, and missed beyond it', () => {
    expect(judged(/CUDA/, againstCuda(3))).toMatchObject({ value: 1.5, status: 'met' });
    expect(judged(/CUDA/, againstCuda(3.1)).status).toBe('missed');
  });

  test('count the speed of findPairs only if its pairs are those of kdbush', () => {
    const withPairs = (samePairs) => ({
      broadPhase: [200, 16].map((msPerStep) => ({ msPerStep, size: 1e5, samePairs })),
    });
    expect(judged(/kdbush/, [], withPairs(true))).toMatchObject({ value: 12.5, status: 'met' });
    expect(judged(/kdbush/, [], withPairs(false)).status).toBe('missed');
  });

  test('are never met by the time of a software adapter, though its bytes count', () => {
    const [runs, software] = [againstCuda(1), { software: true }];
    expect(judged(/CUDA/, runs, software)).toMatchObject({
      measured: '0.5× (software)',
      status: 'needs a real GPU',
    });
    expect(judged(/GPU.*bytes a disc/, runs, software).status).toBe('met');
  });

  test('are never met without their rows, nor at another count than they name', () => {
    expect(new Set(resultsOf([]).targets.map(({ status }) => status))).toEqual(new Set(['not measured']));
    expect(judged(/CUDA/, [run('gpu', 'grid', 1e5, 1), run('gpu', 'cuda', 1e5, 2)]).status).toBe(
      'not measured',
    );
  });

  test('take the worst step to ten times the discs', () => {
    const runs = [run('cpu', 'grid', 1e3, 1), run('cpu', 'grid', 1e4, 16), run('cpu', 'grid', 1e5, 160)];
    expect(judged(/CPU `grid`, ten.*time$/, runs)).toMatchObject({ measured: '16×', status: 'missed' });
  });

  test('compare with LAMMPS only where both have Z right to 1%', () => {
    const runs = [run('cpu', 'grid', 1e4, 1), run('cpu', 'lammps', 1e4, 16)];
    const erring = (error) => ({ accuracy: { ours: { error: 0.003 }, lammps: { error } } });
    expect(judged(/LAMMPS/, runs, erring(-0.01)).status).toBe('met');
    expect(judged(/LAMMPS/, runs, erring(-0.02)).status).toBe('not measured: an error in Z is over 1%');
  });

  test('count a run that fails as missed, and the tables say why', async () => {
    const failure = { ...run('gpu', 'grid', 16e6), reason: 'The device was lost.', failed: true };
    expect(judged(/`grid` runs/, [], { skipped: [failure] }).status).toBe('missed: the run failed');
    expect(await markdownOf(resultsOf([], { skipped: [failure] }))).toContain('failed: The device was lost.');
  });
});
