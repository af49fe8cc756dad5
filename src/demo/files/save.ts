// The Save menu: files, pictures and the command line.
import type { Method, WriteOptions } from '../../index.js';
import { withActs } from '../link/acts.js';
import { SCENE_FILE, checkpointFile, commandFor, commandLine } from '../link/command.js';
import { sceneOf, toJson } from '../link/recipe.js';
import type { PlayView } from '../play/view.js';
import { inWorker } from '../run/worker/start.js';
import { download, element, find, findAll } from '../ui/dom.js';
import { complain, copy, notify } from '../ui/notices.js';

/** The steps that a command takes from a checkpoint. */
const FURTHER_STEPS = 1000;

async function checkpointOf({ player: { run } }: PlayView): Promise<[Uint8Array<ArrayBuffer>, Method]> {
  if (!run) throw new Error('There is no run to save yet.');
  const [{ simulation, method }] = run.lanes;
  return [await run.inTurn(() => simulation.save()), method];
}

export async function saveCheckpoint(play: PlayView): Promise<void> {
  const [checkpoint, method] = await checkpointOf(play);
  download(checkpointFile(method), checkpoint);
}

async function saveDiscs(play: PlayView, format: WriteOptions['format']): Promise<void> {
  const [checkpoint] = await checkpointOf(play);
  download(`jostle2d.${format}`, await inWorker((worker) => worker.write(checkpoint, format)));
  notify('done', 'The discs are saved, without dt, gravity or obstacles. Only a checkpoint resumes the run.');
}

async function saveScene({ player: { plan } }: PlayView): Promise<void> {
  if (!plan || plan.recipe.checkpoint)
    throw new Error('This run has no scene to save: save a checkpoint or its discs.');
  download(SCENE_FILE, toJson(sceneOf(withActs(plan.recipe, plan.acts))));
}

async function savePicture({ picture }: PlayView): Promise<void> {
  const canvas = element('canvas', { width: 0 });
  picture.copyTo(canvas);
  canvas.toBlob((png) => download('jostle2d.png', png!));
}

async function copyCommand(play: PlayView): Promise<void> {
  const shared = await play.player.share();
  if (!shared) return;
  if (shared.recipe.checkpoint) {
    const file = checkpointFile(shared.methods[0]);
    await saveCheckpoint(play);
    return copy(
      commandLine(shared, [file], FURTHER_STEPS),
      `Command copied. It goes on from ${file}, which has been saved.`,
    );
  }
  const { line, scene } = commandFor(shared, shared.step);
  if (scene) download(SCENE_FILE, toJson(scene));
  const ends = shared.hash ? ` It ends on the hash ${shared.hash}.` : '';
  return copy(line, `Command copied.${ends}${scene ? ` It reads ${SCENE_FILE}, which has been saved.` : ''}`);
}

export function connectSaving(play: PlayView): void {
  const savers: Record<string, (play: PlayView) => Promise<void>> = {
    png: savePicture,
    video: async ({ recorder }) => recorder.start(),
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
