import type { StageWork } from '../../backends/gpu/work.js';
import { brief, grouped } from '../../core/errors.js';
import type { BenchRun } from '../bench.js';
import type { Difference } from '../verify.js';
import type { Report } from './report.js';

const table = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const verdictOn = (wrong: string[]): string => (wrong.length > 0 ? `**wrong:** ${wrong.join('; ')}` : 'same');

const placeOf = ({ between, step, disc, keys }: Difference): string =>
  `${between.join(' and ')} differ after step ${step}, in ${disc === null ? keys.join(', ') : `disc ${disc}`}`;

const timeRow = ({ count, method, msPerStep, yardstick, stages = [] }: BenchRun): string[] => [
  grouped(count),
  method,
  brief(msPerStep),
  yardstick ? `${brief(msPerStep / yardstick.msPerStep)}× ${brief(yardstick.msPerStep)}` : '',
  stages.map(({ stage, msPerStep }) => `${stage} ${brief(msPerStep)}`).join(', '),
];

const workRows = (name: string, stages: StageWork[] = []): string[][] =>
  stages.map(({ stage, dispatches, read, written, atomics, invocations }) => [
    name,
    stage,
    ...[dispatches, read / 1e6, written / 1e6].map((value) => brief(value)),
    ...[atomics, invocations].map((value) => grouped(value)),
  ]);

/** Of the first run with the most discs up to a million, which is one of `grid`. */
function workOf(runs: BenchRun[]): string[] {
  const [run] = runs.filter(({ count, work }) => work && count <= 1e6).sort((a, b) => b.count - a.count);
  if (!run) return [];
  return [
    `The work of a step of ${grouped(run.count)} discs:`,
    table(
      ['method', 'stage', 'dispatches', 'MB read', 'MB written', 'atomics', 'busy invocations'],
      [...workRows(run.method, run.work), ...workRows('yardstick', run.yardstick?.work)],
    ),
  ];
}

/** For pasting into an issue. */
export function reportMarkdown({ version, gpu, same, scenes, wrongReadings, runs }: Report): string {
  const checks = scenes.map(({ name, count, methods, steps, same, differences }) => [
    `${name}: ${grouped(count)} discs, ${steps} steps of ${methods.join(', ')}`,
    verdictOn(same || differences.length > 0 ? differences.map(placeOf) : ['a known answer']),
  ]);
  const parts = [
    `## jostle2d ${version} on \`${gpu.name.replaceAll('`', "'")}\``,
    same ? 'It gives the same bits as the CPU in every check.' : '**It differs from the CPU.**',
    table(
      ['check', 'against the CPU'],
      [
        ['known answers', verdictOn(gpu.failedTests)],
        ...checks,
        ['measurements and exports', verdictOn(wrongReadings)],
      ],
    ),
    `Milliseconds for a step of \`gas\` at \`dt\` 0.1${gpu.software ? '. This adapter is software, so they say nothing about a GPU' : ''}:`,
    table(['discs', 'method', 'step', 'against the yardstick', 'by stage'], runs.map(timeRow)),
    ...workOf(runs),
    `Limits: ${Object.entries(gpu.limits)
      .map(([limit, value]) => `${limit} ${grouped(value)}`)
      .join(', ')}.`,
  ];
  return `${parts.join('\n\n')}\n`;
}
