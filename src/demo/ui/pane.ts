// A Tweakpane whose controls follow a source, such as a run. A value that the visitor gives is passed on or refused.
import { ValueMap, type BindingParams } from '@tweakpane/core';
import { Pane, type FolderApi } from 'tweakpane';
import { find } from './dom.js';
import { rounded } from './format.js';
import { complain } from './notices.js';
import { numberPlugin } from './number-plugin.js';
import { typedNumber, type NumberRules } from './typed.js';

interface Setting<Source, T> {
  label: string;
  /** The control is hidden where there is none. */
  value(source: Source): T | undefined;
  /** The values of one drag share their `act`. */
  take(value: T, act: object): void;
}

export interface NumberOptions<Source> extends NumberRules {
  /** Its ends. Typing may go beyond them. */
  slider?(source: Source): [number, number];
  /** Whether it acts while it is dragged, and not only when it is let go. */
  live?: boolean;
  /** What the arrow keys add. The default is about a tenth of the value. */
  step?: number;
  /** Words that may be typed in place of a number, with what each does. */
  words?: Record<string, () => void>;
}

/** Adds a control to a folder, and gives the function that shows a source in it. */
export type Control<Source> = (folder: FolderApi) => (source: Source) => void;

const SLIDER_STOPS = 100;

function control<Source, T>(
  { label, value, take }: Setting<Source, T>,
  initial: T,
  params: BindingParams,
  isLive = true,
): Control<Source> {
  return (folder) => {
    const bound = { value: initial };
    const binding = folder.addBinding(bound, 'value', { label, ...params });
    const field = find('input, select', binding.element);
    field.ariaLabel = label;
    let [isShowing, isTyping] = [false, false];
    let drag: { value: T } | undefined;
    for (const type of ['input', 'change', 'blur'])
      field.addEventListener(type, () => (isTyping = type === 'input'));
    binding.on('change', ({ value, last }) => {
      if (isShowing) return;
      // Letting go repeats the last value.
      const isTaken = isLive ? value === drag?.value : !last;
      const act = Object.assign(drag ?? {}, { value });
      drag = last ? undefined : act;
      if (!isTaken) take(value, act);
    });
    return (source) => {
      const now = value(source);
      binding.hidden = now === undefined;
      if (now === undefined || isTyping || drag) return;
      [bound.value, isShowing] = [now, true];
      binding.refresh();
      isShowing = false;
    };
  };
}

export const checkbox = <Source>(setting: Setting<Source, boolean>): Control<Source> =>
  control(setting, false, {});

export const list = <Source, T extends string>(
  entries: [value: T, text: string][],
  setting: Setting<Source, T>,
): Control<Source> =>
  control(setting, entries[0][0], { options: entries.map(([value, text]) => ({ value, text })) });

export function number<Source>(setting: Setting<Source, number> & NumberOptions<Source>): Control<Source> {
  const { whole, slider: ends, live = false, step, words = {} } = setting;
  const formatter = (value: number): string => String(whole ? value : rounded(value, 4));
  const text = ValueMap.fromObject({ formatter, keyScale: 1, pointerScale: 1 });
  const slider = ValueMap.fromObject({ min: 0, max: 1, keyScale: 0 });
  let typed: number | null = null;

  function checked(text: string): number | null {
    try {
      return typedNumber(text, setting);
    } catch (error) {
      complain(error);
      return null;
    }
  }
  function parser(text: string): number | null {
    const word = text.trim().toLowerCase();
    if (!Object.hasOwn(words, word)) return (typed = checked(text));
    words[word]();
    return null;
  }
  function take(given: number, act: object): void {
    const stop = ends ? Math.round(given * SLIDER_STOPS) / SLIDER_STOPS : rounded(given, 12);
    const value = given === typed ? given : checked(String(stop));
    if (value !== null) setting.take(value, act);
  }
  function value(source: Source): number | undefined {
    const now = setting.value(source);
    const tenth = now ? 10 ** Math.round(Math.log10(Math.abs(now)) - 1) : 0.1;
    text.set('keyScale', step ?? (whole ? Math.ceil(tenth) : tenth));
    ends?.(source).forEach((end, k) => slider.set(k ? 'max' : 'min', end));
    return now;
  }
  return control({ ...setting, value, take }, 0, { parser, text, slider: ends && slider }, live);
}

/** Returns the function that shows a source's values. */
export function makePane<Source>(
  container: HTMLElement,
  groups: { title: string; expanded?: boolean; controls: Control<Source>[] }[],
): (source: Source) => void {
  const pane = new Pane({ container });
  pane.registerPlugin({ id: numberPlugin.id, plugin: numberPlugin });
  const folders = groups.map(({ controls, ...params }) => {
    const folder = pane.addFolder(params);
    const tellState = (): string => (find('button', folder.element).ariaExpanded = String(folder.expanded));
    folder.on('fold', tellState);
    tellState();
    return { folder, shows: controls.map((add) => add(folder)) };
  });
  return (source) => {
    for (const { folder, shows } of folders) {
      for (const show of shows) show(source);
      folder.hidden = folder.children.every(({ hidden }) => hidden);
    }
  };
}
