// Which keys belong to the control that has the focus, and which to the view around it.

/** A control that was merely clicked last keeps fewer keys than one that was reached by keyboard. */
let clicked: Element | null = null;
addEventListener('pointerdown', ({ target }) => (clicked = (target as Element).closest('button, select')));
addEventListener('keydown', ({ key }) => key === 'Tab' && (clicked = null));

function isTaken({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  const control = target as HTMLElement;
  if (defaultPrevented || control.matches('input[type=text], textarea, dialog:modal, dialog:modal *'))
    return true;
  if (key.startsWith('Arrow')) return control.matches('input, select');
  if (key === ' ') return control.matches('button, select, [type=checkbox]') && control !== clicked;
  // A list jumps to the entry that starts with what is typed.
  return /^\w$/.test(key) && control.matches('select') && control !== clicked;
}

/** While the view shows. `take` tells whether the key meant anything. With `command`, Ctrl or ⌘ must be held. */
export function onKey(view: HTMLElement, take: (event: KeyboardEvent) => boolean, command = false): void {
  addEventListener('keydown', (event) => {
    if (view.hidden || event.altKey || (event.ctrlKey || event.metaKey) !== command || isTaken(event)) return;
    if (take(event)) event.preventDefault();
  });
}
