// The Save menu: files, pictures and the command line.
import type { WriteOptions } from '../../index.js';
import { commandFor, commandLine, fileFor } from '../link/command.js';
import { toJson } from '../link/recipe.js';
import { savedScene } from '../link/scene-file.js';
import type { PlayView } from '../play/view.js';
import { inWorker } from '../run/worker/start.js';
import { download, element, find, findAll } from '../ui/dom.js';
import { complain, copy, notify, type Copy } from '../ui/notices.js';

async function checkpointOf({ player: { run } }: PlayView): Promise<Uint8Array<ArrayBuffer>> {
  if (!run) throw new Error('There is no run to save yet.');
  return run.inTurn(() => run.lanes[0].simulation.save());
}

export async function saveCheckpoint(play: PlayView): Promise<void> {
  download('jostle2d.jostle', await checkpointOf(play));
}

async function saveDiscs(play: PlayView, format: WriteOptions['format']): Promise<void> {
  const checkpoint = await checkpointOf(play);
  download(`jostle2d.${format}`, await inWorker((worker) => worker.write(checkpoint, format)));
  notify('done', 'The discs are saved, without dt, gravity or obstacles. Only a checkpoint resumes the run.');
}

async function saveScene({ player }: PlayView): Promise<void> {
  const shared = await player.share();
  if (!shared || shared.recipe.checkpoint)
    throw new Error('This run has no scene to save: save a checkpoint or its discs.');
  download('jostle2d-scene.json', toJson(savedScene(shared)));
}

async function savePicture({ picture }: PlayView): Promise<void> {
  const canvas = element('canvas', { width: 0 });
  picture.copyTo(canvas);
  canvas.toBlob((png) => download('jostle2d.png', png!));
}

async function commandOf(play: PlayView): Promise<Copy | undefined> {
  // Asked for together, so that no step comes between the two.
  const [shared, checkpoint] = await Promise.all([
    play.player.share(),
    play.player.run?.recipe.checkpoint && checkpointOf(play),
  ]);
  if (!shared) return undefined;
  const { line, json } = checkpoint
    ? { line: commandLine(shared, [fileFor(checkpoint)], 0) }
    : commandFor(shared);
  const input = checkpoint ?? json;
  if (input) download(fileFor(input), input);
  const ends = shared.hash ? ` It ends on the hash ${shared.hash}.` : '';
  const reads = input ? ` It reads ${fileFor(input)}, which has been saved.` : '';
  return { text: line, done: `Command copied.${ends}${reads}` };
}

export function connectSaving(play: PlayView): void {
  const savers: Record<string, (play: PlayView) => Promise<void>> = {
    png: savePicture,
    video: async ({ recorder }) => recorder.start(),
    checkpoint: saveCheckpoint,
    scene: saveScene,
    command: (play) => copy(commandOf(play)),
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
