// The buttons and keys that Play and Learn share.
import type { Player } from '../run/player.js';
import { find, findAll, setText } from '../ui/dom.js';
import { grouped } from '../ui/format.js';
import type { Camera } from './camera.js';
import { ARROWS, ZOOM_STEP } from './gestures.js';
import { onKey } from './keys.js';
import type { Viewport } from './viewport.js';

const KEYS: Record<string, string> = {
  ' ': 'toggle',
  '.': 'step',
  r: 'reset',
  '+': 'in',
  '=': 'in',
  '-': 'out',
  0: 'fit',
};

const PATIENCE_MS = 3000;

function progressOf({ state, goal, run, waitedMs, edits }: Player): string {
  if (state === 'loading') return 'Placing the discs…';
  const then = edits.isEmpty ? '' : '. Your change comes at its end';
  if (goal && run) return `Replaying: step ${grouped(run.settings.step)} of ${grouped(goal.step)}${then}`;
  return waitedMs > PATIENCE_MS ? `This step has taken ${grouped(waitedMs / 1000)} s so far` : '';
}

/** Returns the function that shows the player's state, for every frame. */
export function connectTransport(
  view: HTMLElement,
  player: Player,
  camera: Camera,
  viewport: Viewport,
): () => void {
  const actions: Record<string, () => void> = {
    toggle: () => player.toggle(),
    step: () => player.stepOnce(),
    stop: () => player.stopReplay(),
    reset: () => void player.restart(),
    in: () => viewport.zoom(ZOOM_STEP),
    out: () => viewport.zoom(1 / ZOOM_STEP),
    fit: () => camera.fit(),
  };
  find('.transport', view).append(find<HTMLTemplateElement>('#transport').content.cloneNode(true));
  const [toggle, progress] = [find('[data-action=toggle]', view), find('.progress span', view)];

  function show(): void {
    const { state, isPaused } = player;
    if (view.dataset.state !== state) view.dataset.state = state;
    const label = isPaused ? 'Play' : 'Pause';
    if (toggle.ariaLabel !== label) toggle.ariaLabel = label;
    setText(progress, progressOf(player));
  }

  function act(name: string): void {
    actions[name]();
    show();
  }

  for (const button of findAll('[data-action]', view)) button.onclick = () => act(button.dataset.action!);
  onKey(view, ({ key }) => {
    const name = KEYS[key.toLowerCase()];
    if (name) act(name);
    // With the whole box in sight there is nothing to pan, and the arrows scroll the page.
    else if (key in ARROWS && camera.zoom > 1) viewport.pan(key);
    else return false;
    return true;
  });
  return show;
}
