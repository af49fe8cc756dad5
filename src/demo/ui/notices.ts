import { element, find } from './dom.js';
import { messageOf } from './format.js';

/** A notice replaces the one before it on the same topic. */
export type Topic = 'gpu' | 'link' | 'same' | 'file' | 'error' | 'done';

const DONE_MS = 5000;

export function dismiss(...topics: Topic[]): void {
  for (const topic of topics) document.querySelector(`#notices > [data-topic=${topic}]`)?.remove();
}

export function notify(topic: Topic, text: string, ...extras: HTMLElement[]): void {
  dismiss(topic);
  const notice = element('div', { className: 'notice', role: topic === 'error' ? 'alert' : null });
  const close = element(
    'button',
    { className: 'close', ariaLabel: 'Dismiss', onclick: () => notice.remove() },
    '×',
  );
  notice.dataset.topic = topic;
  notice.append(element('p', {}, text), ...extras, close);
  find('#notices').append(notice);
  if (topic === 'done') setTimeout(() => notice.remove(), DONE_MS);
}

const told = new Set<string>();

/** For news of the machine, which every new run would bring again. */
export function notifyOnce(topic: Topic, text: string): void {
  if (!told.has(text)) notify(topic, text);
  told.add(text);
}

export const complain = (error: unknown): void => notify('error', messageOf(error));

export interface Copy {
  text: string;
  /** What the visitor is told. */
  done: string;
}

/**
 * Call it within the click: Safari refuses a later write, but takes the promise of a text. Where the browser keeps the
 * clipboard from the page, the text is shown instead.
 */
export async function copy(coming: Promise<Copy | undefined>): Promise<void> {
  const type = 'text/plain';
  const blob = coming.then((made) => (made ? new Blob([made.text], { type }) : Promise.reject()));
  const write = async (): Promise<void> => navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
  const [written] = await Promise.allSettled([write(), blob]);
  const made = await coming;
  if (!made) return;
  if (written.status === 'fulfilled') return notify('done', made.done);
  const field = element('input', { value: made.text, readOnly: true, ariaLabel: 'Text to copy' });
  notify('link', 'This browser does not let the page copy. Copy it from here:', field);
  field.select();
}
