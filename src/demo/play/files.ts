// Opening and saving: files, pictures and the command line.
import type { WriteOptions } from '../../index.js';
import { CHECKPOINT_FILE, SCENE_FILE, commandFor, commandLine } from '../link/command.js';
import { sceneOf, toJson, type Recipe } from '../link/recipe.js';
import { inWorker } from '../run/workers.js';
import { download, find, findAll } from '../ui/dom.js';
import { complain, copy, dismiss, notify } from '../ui/notices.js';
import type { PlayView } from './view.js';

/** The steps that a command takes from a checkpoint. */
const FURTHER_STEPS = 1000;

async function open(play: PlayView, file: File): Promise<void> {
  dismiss('error', 'link', 'file');
  const { source, assumptions, warnings } = await inWorker((tasks) => tasks.read(file));
  const recipe: Recipe = {
    options: {},
    file: file.name,
    [source instanceof Uint8Array ? 'checkpoint' : 'scene']: source,
  };
  const remarks = [...assumptions, ...warnings.map(({ message }) => message)];
  if ((await play.openRecipe(recipe)) && remarks.length > 0) notify('file', remarks.join(' '));
}

async function checkpointOf({ player: { session } }: PlayView): Promise<Uint8Array<ArrayBuffer>> {
  if (!session) throw new Error('There is no run to save yet.');
  return session.inTurn(() => session.lanes[0].driver.save());
}

export async function saveCheckpoint(play: PlayView): Promise<void> {
  download(CHECKPOINT_FILE, await checkpointOf(play));
}

async function saveDiscs(play: PlayView, format: WriteOptions['format']): Promise<void> {
  const checkpoint = await checkpointOf(play);
  download(`jostle2d.${format}`, await inWorker((tasks) => tasks.write(checkpoint, format)));
}

async function saveScene({ player: { plan } }: PlayView): Promise<void> {
  if (!plan || plan.recipe.checkpoint)
    throw new Error('This run has no scene to save: save a checkpoint or its discs.');
  download(SCENE_FILE, toJson(sceneOf(plan.recipe)));
}

async function savePicture(play: PlayView): Promise<void> {
  const pictures = play.pictures();
  const [{ width, height }] = pictures;
  const canvas = new OffscreenCanvas(width * pictures.length, height);
  pictures.forEach((picture, k) => canvas.getContext('2d')!.drawImage(picture, k * width, 0));
  download('jostle2d.png', await canvas.convertToBlob());
}

async function copyCommand(play: PlayView): Promise<void> {
  const mark = await play.player.mark();
  if (!mark) return;
  if (mark.recipe.checkpoint) {
    await saveCheckpoint(play);
    return copy(
      commandLine(mark, [CHECKPOINT_FILE], FURTHER_STEPS),
      `Command copied. It goes on from ${CHECKPOINT_FILE}, which has been saved.`,
    );
  }
  const { line, scene } = commandFor(mark, mark.step);
  if (scene) download(SCENE_FILE, toJson(scene));
  const needs = scene ? ` It reads ${SCENE_FILE}, which has been saved.` : '';
  return copy(line, `Command copied. It ends on the hash ${mark.hash}.${needs}`);
}

export function connectFiles(play: PlayView, showPlay: () => void): void {
  const take = (file: File | undefined): void => {
    if (!file) return;
    showPlay();
    open(play, file).catch(complain);
  };
  const picker = find<HTMLInputElement>('#picker');
  find('#open').onclick = () => picker.click();
  picker.onchange = () => {
    take(picker.files?.[0]);
    picker.value = ''; // so that the same file can be opened again
  };

  const showDropping = (on: boolean): boolean => document.body.classList.toggle('dropping', on);
  addEventListener('dragover', (event) => {
    if (showDropping(event.dataTransfer!.types.includes('Files'))) event.preventDefault();
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? showDropping(false));
  addEventListener('drop', (event) => {
    const [file] = event.dataTransfer!.files;
    if (file) event.preventDefault();
    showDropping(false);
    take(file);
  });

  const savers: Record<string, (play: PlayView) => Promise<void>> = {
    png: savePicture,
    checkpoint: saveCheckpoint,
    scene: saveScene,
    command: copyCommand,
  };
  const menu = find('#save-menu');
  for (const button of findAll<HTMLButtonElement>('button', menu)) {
    button.onclick = () => {
      menu.hidePopover();
      (savers[button.value]?.(play) ?? saveDiscs(play, button.value as WriteOptions['format'])).catch(
        complain,
      );
    };
  }
}
