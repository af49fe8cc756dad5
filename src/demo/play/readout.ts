// The run in numbers, and the key to its colours.
import { PALETTE, type ColorBy } from '../../index.js';
import type { Lane, Run } from '../run/run.js';
import { element, swatch } from '../ui/dom.js';
import { brief, grouped } from '../ui/format.js';
import type { Scale } from './overlays.js';

/** A method's numbers, by the names that `data-value` gives them. */
export function numbersOf({ report: { measurement }, rates, totals }: Lane): Record<string, string> {
  const aStep = (counter: 'checks' | 'collisions'): string =>
    rates ? brief(rates[counter] / rates.steps) : '–';
  return {
    count: grouped(measurement.count),
    step: grouped(measurement.step),
    hash: measurement.hash,
    ms: rates ? brief(rates.msPerStep) : '–',
    checks: aStep('checks'),
    collisions: aStep('collisions'),
    allCollisions: grouped(totals.collisions),
  };
}

function typesIn({ initial, log }: Run): number[] {
  const poured = log.past.flatMap(({ add }) => (Array.isArray(add) ? (add[0]?.type ?? []) : []));
  return [...new Set([...initial.types, ...poured])].sort((a, b) => a - b);
}

/** An overlay's scale takes the place of the discs' own. */
export function showLegend(legend: HTMLElement, colorBy: ColorBy, run: Run, scale?: Scale): void {
  if (colorBy === 'type' && !scale) {
    const { types } = PALETTE;
    const present = typesIn(run);
    const keys = present
      .slice(0, types.length)
      .map((type) => element('span', {}, swatch(types[type % types.length]), String(type)));
    return legend.replaceChildren('type', ...keys, present.length > types.length ? '…' : '');
  }
  const ends =
    colorBy === 'speed'
      ? { low: 'at rest', high: brief(run.report.topSpeed) }
      : colorBy === 'order'
        ? { low: 'disorder', high: 'crystal' }
        : { low: `${PALETTE.fadeSteps} steps ago`, high: 'just hit' };
  const { colors, low, high } = scale ?? { colors: PALETTE.ramp, ...ends };
  const ramp = element('i', { className: 'ramp' });
  ramp.style.background = `linear-gradient(90deg, ${colors.join()})`;
  legend.replaceChildren(low, ramp, element('span', {}, high));
}
