// The run's warnings, over the picture, each with a button for its cure.
import type { Measurement } from '../../index.js';
import type { Player } from '../run/player.js';
import type { Run } from '../run/run.js';
import { element, find, setText } from '../ui/dom.js';
import { cureFor, endlessFall, warningText, type Cure } from './advice.js';

/** A warning covers only the steps since the last measurement, and would flicker. */
const LINGER_MS = 4000;

export class Warnings {
  /** Their codes. Starting the same scene again does not bring them back. */
  readonly dismissed = new Set<string>();
  private readonly root = find('#warnings');
  private readonly shown = new Map<string, { box: HTMLElement; seenAt: number }>();
  /** The measurement whose warnings a cure has answered. */
  private cured?: Measurement;

  constructor(private readonly player: Player) {}

  clear(): void {
    for (const code of this.shown.keys()) this.remove(code);
  }

  show(run: Run): void {
    const measurement = run.lanes[0].rates ?? run.measurement;
    const warnings = measurement === this.cured ? [] : measurement.warnings;
    for (const warning of [endlessFall(run.settings) ?? [], warnings].flat()) {
      if (this.dismissed.has(warning.code)) continue;
      const box = this.shown.get(warning.code)?.box ?? this.makeBox(warning.code);
      const [button, cure] = [find('button', box), cureFor(warning, run.recipe)];
      this.shown.set(warning.code, { box, seenAt: performance.now() });
      setText(find('p', box), warningText(warning));
      setText(button, cure?.label ?? '');
      button.hidden = !cure;
      button.onclick = () => this.apply(cure!, run.lanes[0].rates ?? run.measurement);
    }
    for (const [code, { seenAt }] of this.shown)
      if (performance.now() - seenAt >= LINGER_MS) this.remove(code);
  }

  private remove(code: string): void {
    this.shown.get(code)!.box.remove();
    this.shown.delete(code);
  }

  private makeBox(code: string): HTMLElement {
    const close = element('button', { className: 'close', ariaLabel: 'Dismiss the warning' }, '×');
    close.onclick = () => {
      this.dismissed.add(code);
      this.remove(code);
    };
    return this.root.appendChild(
      element('div', { className: 'warning' }, element('p'), element('button'), close),
    );
  }

  private apply(cure: Cure, answered: Measurement): void {
    this.cured = answered;
    this.clear();
    if ('set' in cure) this.player.edits.set(cure.set);
    else void this.player.restart((recipe) => ({ recipe: cure.restart(recipe) }));
  }
}
