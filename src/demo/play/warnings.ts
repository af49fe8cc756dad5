// The run's warnings, over the picture, each with a button for its cure.
import type { Warning } from '../../index.js';
import type { Player } from '../run/player.js';
import type { Session } from '../run/session.js';
import { element, setText } from '../ui/dom.js';
import { adviceOn, type Advice } from './advice.js';

/** A warning covers only the steps since the last measurement, and would flicker. */
const LINGER_MS = 4000;

interface Shown {
  root: HTMLElement;
  advice: Advice;
  seenAt: number;
}

export class Warnings {
  private readonly shown = new Map<string, Shown>();
  private readonly dismissed = new Set<string>();
  /** The measurement whose warnings a cure has answered. */
  private cured?: object;

  constructor(
    private readonly root: HTMLElement,
    private readonly player: Player,
  ) {}

  /** For another scene. Starting the same one again does not bring back what was dismissed. */
  forget(): void {
    this.dismissed.clear();
  }

  clear(): void {
    this.shown.clear();
    this.root.replaceChildren();
  }

  show(session: Session): void {
    const measurement = this.measurementOf(session);
    const warnings = measurement === this.cured ? [] : measurement.warnings;
    for (const warning of warnings) if (!this.dismissed.has(warning.code)) this.add(warning, session);
    for (const [code, { root, seenAt }] of this.shown) {
      if (performance.now() - seenAt < LINGER_MS) continue;
      root.remove();
      this.shown.delete(code);
    }
  }

  private measurementOf({
    lanes: [{ rates, report }],
  }: Session): Session['lanes'][0]['report']['measurement'] {
    return rates ?? report.measurement;
  }

  private add(warning: Warning, session: Session): void {
    const { code } = warning;
    const advice = adviceOn(warning, session.settings, session.recipe);
    const root = this.shown.get(code)?.root ?? this.make(code);
    const [text, cure] = root.children as unknown as HTMLElement[];
    this.shown.set(code, { root, advice, seenAt: performance.now() });
    setText(text, advice.text);
    setText(cure, advice.cure?.label ?? '');
    cure.hidden = !advice.cure;
  }

  private make(code: string): HTMLElement {
    const dismiss = (): void => {
      this.dismissed.add(code);
      this.shown.delete(code);
      root.remove();
    };
    const root = element(
      'div',
      { className: 'warning' },
      element('p'),
      element('button', { onclick: () => this.cure(this.shown.get(code)!.advice) }),
      element('button', { className: 'close', ariaLabel: 'Dismiss the warning', onclick: dismiss }, '×'),
    );
    return this.root.appendChild(root);
  }

  private cure({ cure }: Advice): void {
    const { player } = this;
    this.cured = this.measurementOf(player.session!);
    this.clear();
    if ('set' in cure!) player.wishes.set(cure.set);
    else void player.restart((recipe) => ({ recipe: cure!.restart(recipe) }));
  }
}
