// The run in numbers, and the key to its colours.
import { PALETTE, type ColorBy } from '../../index.js';
import type { Lane, Session } from '../run/session.js';
import { element, find, setText, showValues, swatch } from '../ui/dom.js';
import { brief, grouped } from '../ui/format.js';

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

export function showReadout(root: HTMLElement, { lanes: [lane], machine }: Session): void {
  showValues(root, { ...numbersOf(lane), machine: machine.name });
  const { warnings } = lane.rates ?? lane.report.measurement;
  setText(find('#warnings'), warnings.map(({ message }) => message).join('\n'));
}

export function showLegend(legend: HTMLElement, colorBy: ColorBy, { census, lanes }: Session): void {
  if (colorBy === 'type') {
    const { types } = PALETTE;
    const keys = census.types
      .slice(0, types.length)
      .map((type) => element('span', {}, swatch(types[type % types.length]), String(type)));
    return legend.replaceChildren('type', ...keys, census.types.length > types.length ? '…' : '');
  }
  const ramp = element('i', { className: 'ramp' });
  ramp.style.background = `linear-gradient(90deg, ${PALETTE.ramp.join()})`;
  const [low, high] =
    colorBy === 'speed'
      ? ['at rest', brief(lanes[0].report.topSpeed)]
      : [`${PALETTE.fadeSteps} steps ago`, 'just hit'];
  legend.replaceChildren(low, ramp, element('span', {}, high));
}
