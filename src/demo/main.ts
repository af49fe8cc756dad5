// The page's frame: its three views, and the history that keeps their runs.
import { delMany, get, keys, set } from 'idb-keyval';
import { CompareView } from './compare/view.js';
import { connectOpening } from './files/open.js';
import { connectSaving, saveCheckpoint } from './files/save.js';
import { LearnView } from './learn/view.js';
import { LONGEST_LINK, VIEWS, writeLink, type ViewName } from './link/link.js';
import { PlayView } from './play/view.js';
import './styles/page.css';
import { RunStorage } from './history/storage.js';
import { RunHistory } from './history/history.js';
import { element, find } from './ui/dom.js';
import { grouped } from './ui/format.js';
import { complain, copy, dismiss, notify, type Copy } from './ui/notices.js';
import type { View } from './view.js';

// Asynchronous, since a browser that forbids storage throws as soon as it is asked.
const storage = new RunStorage(() => sessionStorage, { get: async (key) => get(key), set, keys, delMany });
const runHistory = new RunHistory({
  history,
  location,
  storage,
  view: (name) => views[name],
  show,
  complain,
  atRisk: () =>
    offerCheckpoint(
      'This run has outgrown its address, and the browser will not store it: a reload would lose it.',
    ),
});
const play = new PlayView(runHistory.hooks('play'));
const views: Record<ViewName, View> = {
  play,
  learn: new LearnView(runHistory.hooks('learn')),
  compare: new CompareView(runHistory.hooks('compare')),
};

function show(name: ViewName): void {
  if (document.body.dataset.view !== name) find('main').scrollTo(0, 0);
  document.body.dataset.view = name;
  for (const other of VIEWS) {
    find(`#${other}`).hidden = other !== name;
    find(`nav [data-view=${other}]`).ariaCurrent = other === name ? 'page' : null;
  }
}

function offerCheckpoint(text: string): void {
  notify(
    'link',
    text,
    element('button', { onclick: () => saveCheckpoint(play).catch(complain) }, 'Save a checkpoint'),
  );
}

async function linkToCopy(): Promise<Copy | undefined> {
  const view = views[runHistory.current];
  const link = view.share ? await view.share() : view.link();
  if (!link) return;
  const address = await writeLink(link);
  if (address) {
    const where = link.step === undefined ? '' : ` It replays this run to step ${grouped(link.step)}.`;
    return { text: new URL(address, location.href).href, done: `Link copied.${where}` };
  }
  const reason = link.recipe.checkpoint
    ? 'came from a checkpoint, which a link cannot hold'
    : `does not fit a link of ${LONGEST_LINK / 1000} kB`;
  offerCheckpoint(`This run ${reason}. Send a checkpoint instead: it opens on this page.`);
}

function moveOn(move: () => Promise<void>): void {
  dismiss('error', 'link', 'same', 'file');
  void move();
}

for (const name of VIEWS)
  find(`nav [data-view=${name}]`).onclick = () => moveOn(() => runHistory.switchTo(name));
find('#copy-link').onclick = () => copy(linkToCopy()).catch(complain);
connectOpening(play, storage, () => runHistory.switchTo('play'));
connectSaving(play);
// Habit puts the keys after a "?".
if (!location.hash && /[?&](view|preset|scene)=/i.test(location.search))
  history.replaceState(null, '', `${location.pathname}#${location.search.slice(1)}`);
addEventListener('popstate', () => moveOn(() => runHistory.follow()));
addEventListener('pagehide', () => runHistory.note());
// A phone may end a hidden page with no further word.
document.addEventListener('visibilitychange', () => runHistory.note());
const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
void runHistory.start(arrival?.type === 'reload');

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  views[runHistory.current].frame?.();
});
