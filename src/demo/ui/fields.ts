// Labelled controls, one to a row. A typed value is passed on as it is or refused, and never bent to fit.
import { element } from './dom.js';
import { rounded } from './format.js';
import { complain } from './notices.js';
import { typedNumber, type NumberRules } from './typed.js';

export interface Field<T> {
  row: HTMLElement;
  /** Leaves alone what the visitor is typing or dragging. */
  show(value: T): void;
}

export interface NumberOptions extends NumberRules {
  /** Its ends, which may depend on the run. Typing may go beyond them. */
  slider?(): [number, number];
  /** Whether the slider acts while it is dragged, and not only when it is let go. */
  live?: boolean;
  /** What the arrow keys add. The default is about a tenth of the value. */
  step?: number;
  /** Words that may be typed in place of a number, with what each does. */
  words?: Record<string, () => void>;
}

const SLIDER_STOPS = 100;

const rowOf = (label: string, ...controls: HTMLElement[]): HTMLElement =>
  element('div', { className: 'field' }, element('span', { ariaHidden: 'true' }, label), ...controls);

/** The values of one drag share their `act`. */
export function numberField(
  options: NumberOptions,
  take: (value: number, act: object) => void,
): Field<number> {
  const { label, whole, slider: ends, live, step, words = {} } = options;
  const text = element('input', { type: 'text', ariaLabel: label, autocomplete: 'off', spellcheck: false });
  const slider = element('input', {
    type: 'range',
    step: String(1 / SLIDER_STOPS),
    ariaLabel: `Slide ${label}`,
    tabIndex: -1,
    hidden: !ends,
  });
  let [shown, typing] = [0, false];
  let drag: object | undefined;

  const write = (value: number): string => (text.value = String(whole ? value : rounded(value, 4)));
  function submit(typed: string): void {
    typing = false;
    const word = typed.trim().toLowerCase();
    try {
      if (Object.hasOwn(words, word)) return words[word]();
      const value = typedNumber(typed, options);
      if (value !== shown) take((shown = value), {});
    } catch (error) {
      complain(error);
    } finally {
      write(shown);
    }
  }

  text.oninput = () => (typing = true);
  text.onblur = () => (typing = false);
  text.onchange = () => submit(text.value);
  text.onkeydown = (event) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    const size = step ?? (shown ? 10 ** Math.round(Math.log10(Math.abs(shown)) - 1) : 0.1);
    submit(String(rounded(shown + sign * (whole ? Math.ceil(size) : size), 12)));
  };
  slider.oninput = () => {
    drag ??= {};
    write(slider.valueAsNumber);
    if (live) take((shown = slider.valueAsNumber), drag);
  };
  slider.onchange = () => {
    drag = undefined;
    if (!live) take((shown = slider.valueAsNumber), {});
  };

  return {
    row: rowOf(label, slider, text),
    show(value) {
      shown = value;
      if (typing || drag) return;
      if (ends) [slider.min, slider.max] = ends().map(String);
      slider.value = write(value);
    },
  };
}

export function listField<T extends string>(
  label: string,
  entries: [value: T, text: string][],
  take: (value: T) => void,
): Field<T> {
  const options = entries.map(([value, text]) => element('option', { value }, text));
  const list = element('select', { ariaLabel: label, onchange: () => take(list.value as T) }, ...options);
  return { row: rowOf(label, list), show: (value) => void (list.value === value || (list.value = value)) };
}

export function checkField(label: string, take: (on: boolean) => void): Field<boolean> {
  const box = element('input', { type: 'checkbox', ariaLabel: label, onchange: () => take(box.checked) });
  return { row: rowOf(label, box), show: (on) => void (box.checked = on) };
}
