// The results in words, as a table, and as CSV.
import Papa from 'papaparse';
import { METHODS, type BenchResult, type Method } from '../../index.js';
import type { BackendChoice } from '../link/recipe.js';
import { element, swatch } from '../ui/dom.js';
import { METHOD_NAMES, brief, counted, grouped, rounded } from '../ui/format.js';
import { METHOD_COLORS } from './graph.js';
import { crossover, runOf } from './race.js';

function verdictOn(results: BenchResult, method: Method): [headline: string, detail: string] {
  const last = results.runs.findLast((run) => run.method === method && run.speedUp !== undefined);
  if (!last) {
    const alone = results.runs.findLast((run) => run.method === method);
    return alone
      ? [
          `${brief(alone.msPerStep)} ms`,
          `a step for ${grouped(alone.count)} discs on the ${alone.backend.toUpperCase()}.`,
        ]
      : ['–', 'Not timed yet.'];
  }
  const [speedUp, found] = [last.speedUp!, crossover(results, method)];
  const overtaking = !found
    ? 'It has not overtaken the CPU.'
    : found.fromStart
      ? 'It leads from the start.'
      : `It overtakes near ${grouped(rounded(found.count, 2))} discs.`;
  const headline =
    speedUp >= 1 ? `${brief(rounded(speedUp, 2))}× faster` : `${brief(rounded(1 / speedUp, 2))}× slower`;
  const exact = results.runs.findLast((run) => run.method === method && run.yardstick);
  const cost = exact
    ? ` A step takes ${brief(rounded(exact.msPerStep / exact.yardstick!.msPerStep, 2))}× as long as an inexact one in floats.`
    : '';
  return [headline, `on the GPU at ${grouped(last.count)}. ${overtaking}${cost}`];
}

export const summaries = (results: BenchResult): HTMLElement[] =>
  METHODS.map((method) => {
    const [headline, detail] = verdictOn(results, method);
    const title = element('h3', {}, swatch(METHOD_COLORS[method]), METHOD_NAMES[method]);
    return element('li', {}, title, element('strong', {}, headline), element('p', {}, detail));
  });

export function agreement({ runs }: BenchResult): string {
  const compared = runs.filter(({ backend, hashesAgree }) => backend === 'gpu' && hashesAgree !== undefined);
  const wrong = compared.filter(({ hashesAgree }) => !hashesAgree).length;
  if (compared.length === 0) return '';
  if (wrong > 0)
    return `GPU and CPU ended on different hashes in ${wrong} of ${compared.length} runs: this GPU or its driver computes wrongly.`;
  return `GPU and CPU ended on the same hash in ${compared.length} of ${compared.length} runs.`;
}

export function skipNotes({ skipped }: BenchResult): HTMLElement[] {
  const firsts = skipped.filter(
    (one, k) =>
      k === skipped.findIndex(({ method, backend }) => method === one.method && backend === one.backend),
  );
  return firsts.map(({ method, backend, count, reason }) =>
    element(
      'li',
      {},
      `Skipped ${METHOD_NAMES[method].toLowerCase()} on the ${backend.toUpperCase()} from ${grouped(count)} discs: ${reason}.`,
    ),
  );
}

export function headings(backends: BackendChoice[]): HTMLElement[] {
  const methods = METHODS.map((method) => element('th', { colSpan: backends.length }, METHOD_NAMES[method]));
  const columns = METHODS.flatMap(() => backends.map((backend) => element('th', {}, backend.toUpperCase())));
  return [
    element('tr', {}, element('td'), ...methods),
    element('tr', {}, element('th', {}, 'discs'), ...columns),
  ];
}

export function rows(results: BenchResult, counts: number[], backends: BackendChoice[]): HTMLElement[] {
  const cell = (count: number, method: Method, backend: BackendChoice): HTMLElement => {
    const run = runOf(results, count, method, backend);
    const skipped = results.skipped.find(
      (one) => one.count === count && one.method === method && one.backend === backend,
    );
    if (!run)
      return element('td', { className: 'faint', title: skipped?.reason ?? '' }, skipped ? 'skipped' : '');
    const check = backend === 'gpu' && run.hashesAgree !== undefined ? (run.hashesAgree ? ' ✓' : ' ✗') : '';
    const threads = run.threads
      ? [element('small', { className: 'faint' }, ` ${counted(run.threads, 'thread')}`)]
      : [];
    return element('td', { title: `hash ${run.hash}` }, brief(run.msPerStep) + check, ...threads);
  };
  return counts
    .filter((count) => [...results.runs, ...results.skipped].some((one) => one.count === count))
    .map((count) =>
      element(
        'tr',
        {},
        element('th', { scope: 'row' }, grouped(count)),
        ...METHODS.flatMap((method) => backends.map((backend) => cell(count, method, backend))),
      ),
    );
}

const COLUMNS = [
  'count',
  'method',
  'backend',
  'adapter',
  'software',
  'msPerStep',
  'speedUp',
  'step',
  'hash',
  'hashesAgree',
  'reason',
  'threads',
];

/** A skipped run has a row too, with its reason. */
export const toCsv = ({ runs, skipped }: BenchResult): string =>
  `${Papa.unparse([...runs, ...skipped], { columns: COLUMNS, newline: '\n', escapeFormulae: true })}\n`;
