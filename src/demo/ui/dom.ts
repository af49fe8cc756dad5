// Text only ever enters the page as text nodes, never as markup.

export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`index.html has no ${selector}.`);
  return found;
}

export const findAll = <T extends HTMLElement = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): T[] => [...root.querySelectorAll<T>(selector)];

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that it can be selected while the page runs. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Sets the text of each `data-value` element that `values` names. */
export function showValues(root: ParentNode, values: Record<string, string>): void {
  for (const node of findAll('[data-value]', root)) {
    if (node.dataset.value! in values) setText(node, values[node.dataset.value!]);
  }
}

/** A group of buttons of which at most one is pressed. Returns the function that marks it. */
export function choice<T extends string>(
  group: HTMLElement,
  choose: (value: T) => void,
): (value?: T) => void {
  const buttons = findAll<HTMLButtonElement>('button', group);
  for (const button of buttons) button.onclick = () => choose(button.value as T);
  return (value) => buttons.forEach((button) => (button.ariaPressed = String(button.value === value)));
}

export function swatch(color: string): HTMLElement {
  const dot = element('i', { className: 'swatch' });
  dot.style.background = color;
  return dot;
}

export function download(name: string, ...parts: BlobPart[]): void {
  const href = URL.createObjectURL(new Blob(parts));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
