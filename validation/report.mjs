// Keeps each experiment's latest result, and writes them all between the markers in docs/validation.md.
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { curve, svgOf } from '../dist/plots.js';
import { experiments } from './experiments/index.mjs';

const fileAt = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const [RESULTS, PAGE] = [fileAt('validation/results.json'), fileAt('docs/validation.md')];

const digits = (value) =>
  Math.abs(value) < 1e-4 && value
    ? value.toExponential(1)
    : value.toLocaleString('en', { maximumSignificantDigits: 4 });
const percent = (share, options) => share.toLocaleString('en', { style: 'percent', ...options });
const error = (share) => percent(share, { signDisplay: 'exceptZero', minimumFractionDigits: 1 });

export function cellsOf({ check, measured, right, within, limit, least, passes }) {
  const verdict = passes ? 'yes' : '**no**';
  if (least !== undefined) return [check, '', digits(measured), '', `at least ${least}`, verdict];
  if (limit !== undefined)
    return [check, '', digits(measured), '', limit ? `at most ${limit}` : 'none', verdict];
  return [
    check,
    digits(right),
    digits(measured),
    error(measured / right - 1),
    within ? percent(within) : 'exactly',
    verdict,
  ];
}

const markdown = (header, rows) =>
  [header, header.map((_, k) => (k ? '--:' : '---')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');

function tablesOf(results) {
  const rows = Object.keys(experiments).flatMap((name) => results[name]?.rows ?? []);
  const { packings = [], errors = [] } = results['finite-step']?.table ?? {};
  return {
    results: markdown(['check', 'theory', 'measured', 'off by', 'allowed', 'passes'], rows.map(cellsOf)),
    'finite-step': markdown(
      ['travel', ...packings.map((packing) => `packing ${packing}`)],
      errors.map(([travel, ...shares]) => [travel, ...shares.map(error)]),
    ),
  };
}

/** Measured points over the curve of theory. */
function drawPlot({ title, axes, curve: theory, points }) {
  const [x, y] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const series = [{ name: 'measured', x, y, style: 'points' }, curve('theory', x, theory)];
  return svgOf([{ title, x: { label: axes[0] }, y: { label: axes[1], zero: true }, series }]);
}

const writeTidy = async (filepath, text) =>
  writeFile(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));

export async function publish(name, { rows, table, plot }) {
  const results = { ...JSON.parse(await readFile(RESULTS, 'utf8')), [name]: { rows, table } };
  await writeTidy(RESULTS, JSON.stringify(results));
  if (plot) await writeFile(fileAt(`docs/validation/${name}.svg`), await drawPlot(plot));
  const tables = tablesOf(results);
  const page = (await readFile(PAGE, 'utf8')).replace(
    /<!-- table: (\S+) -->[^]*?<!-- end -->/g,
    (_, key) => `<!-- table: ${key} -->\n\n${tables[key]}\n\n<!-- end -->`,
  );
  await writeTidy(PAGE, page);
}
