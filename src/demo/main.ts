// The page's frame: its three views, and the address that says what they show.
import { CompareView } from './compare/view.js';
import { LearnView } from './learn/view.js';
import { LONGEST_LINK, VIEWS, readLink, writeLink, type Link, type ViewName } from './link/link.js';
import { connectFiles, saveCheckpoint } from './play/files.js';
import { PlayView } from './play/view.js';
import './styles/page.css';
import { element, find } from './ui/dom.js';
import { grouped } from './ui/format.js';
import { complain, copy, dismiss, notify } from './ui/notices.js';
import type { View } from './view.js';

/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_MS = 400;
const NOTHING: Link = { recipe: { options: {} } };

const play = new PlayView(addressChanged);
const views: Record<ViewName, View> = {
  play,
  learn: new LearnView(addressChanged),
  compare: new CompareView(addressChanged),
};
const opened = new Set<ViewName>();
let current: ViewName = 'play';
let addressTimer: number | undefined;
/** The address that the page last read or wrote. Any other is the visitor's, and is about to be followed. */
let known: string | undefined;

function addressChanged(): void {
  addressTimer ??= window.setTimeout(async () => {
    addressTimer = undefined;
    const before = known;
    const link = await views[current].link(false);
    if (!link) return;
    const address =
      (await writeLink(link)) ?? `#file=${encodeURIComponent(link.recipe.file ?? 'checkpoint')}`;
    if (before !== known || location.hash !== known) return;
    history.replaceState(null, '', address);
    known = location.hash;
  }, ADDRESS_MS);
}

function show(name: ViewName): void {
  if (name !== current) views[current].leave?.();
  current = document.body.dataset.view = name;
  for (const other of VIEWS) {
    find(`#${other}`).hidden = other !== name;
    find(`nav [data-view=${other}]`).ariaCurrent = other === name ? 'page' : null;
  }
}

async function switchTo(name: ViewName): Promise<void> {
  dismiss('error', 'link');
  show(name);
  if (!opened.has(name)) {
    opened.add(name);
    await views[name].open(NOTHING);
  }
  addressChanged();
}

/** A broken link stays in the address, with a message, over the run before it or the opening scene. */
async function follow(): Promise<void> {
  const address = location.hash;
  known = address;
  clearTimeout(addressTimer);
  addressTimer = undefined;
  dismiss('error', 'link', 'file');
  const link = await readLink(address).catch(complain);
  const name = link ? (link.view ?? 'play') : current;
  show(name);
  opened.add(name);
  const started = link && (await views[name].open(link));
  if (!started && !(await views[name].link(false))) await views[name].open(NOTHING);
  if (started && link.step === undefined) addressChanged();
}

async function copyLink(): Promise<void> {
  const link = await views[current].link(true);
  if (!link) return;
  const address = await writeLink(link);
  if (address) {
    const where = link.step === undefined ? '' : ` It replays this run to step ${grouped(link.step)}.`;
    return copy(new URL(address, location.href).href, `Link copied.${where}`);
  }
  const save = element(
    'button',
    { onclick: () => saveCheckpoint(play).catch(complain) },
    'Save a checkpoint',
  );
  const reason = link.recipe.checkpoint
    ? 'came from a checkpoint, which a link cannot hold'
    : `does not fit a link of ${LONGEST_LINK / 1000} kB`;
  notify('link', `This run ${reason}. Send a checkpoint instead: it opens on this page.`, save);
}

for (const name of VIEWS) find(`nav [data-view=${name}]`).onclick = () => switchTo(name);
find('#copy-link').onclick = () => copyLink().catch(complain);
connectFiles(play, () => {
  opened.add('play');
  show('play');
});
// Habit puts the keys after a "?".
if (!location.hash && /[?&](view|preset|scene)=/i.test(location.search))
  history.replaceState(null, '', `${location.pathname}#${location.search.slice(1)}`);
addEventListener('hashchange', follow);
void follow();

requestAnimationFrame(function frame() {
  requestAnimationFrame(frame);
  views[current].frame?.();
});
