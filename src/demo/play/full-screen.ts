// The picture and its tools alone, on all of the screen.
import { onKey } from '../stage/keys.js';
import { find } from '../ui/dom.js';

export function connectFullScreen(view: HTMLElement): void {
  const button = find('#full-screen');
  const isOn = (): boolean => button.ariaPressed === 'true';
  function turn(on: boolean): void {
    button.ariaPressed = String(on);
    // Where the browser refuses, as an iPhone's does, the picture fills its window.
    if (on && document.fullscreenEnabled) document.documentElement.requestFullscreen().catch(() => {});
    else if (document.fullscreenElement) void document.exitFullscreen();
  }
  button.onclick = () => turn(!isOn());
  document.onfullscreenchange = () => (button.ariaPressed = String(!!document.fullscreenElement));
  onKey(view, ({ key }) => {
    const isMeant = key.toLowerCase() === 'f' || (key === 'Escape' && isOn());
    if (isMeant) turn(!isOn());
    return isMeant;
  });
}
