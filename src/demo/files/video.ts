// Records the picture as it is seen.
import type { Picture } from '../play/picture.js';
import { download, element, find, setText } from '../ui/dom.js';
import { messageOf } from '../ui/format.js';
import { complain } from '../ui/notices.js';

const TYPES = ['video/mp4;codecs=avc1', 'video/webm;codecs=vp9', 'video/webm', 'video/mp4'];
const FRAMES_A_SECOND = 30;
/** Many small discs blur at a browser's usual rate. */
const BITS_A_SECOND = 12e6;
/** The video is held in memory. */
const LONGEST_S = 300;

export class Recorder {
  private readonly button = find('#stop-video');
  private taking?: { recorder: MediaRecorder; canvas: HTMLCanvasElement; since: number };

  constructor(private readonly picture: Picture) {
    this.button.onclick = () => this.stop();
  }

  get isOn(): boolean {
    return !!this.taking;
  }

  start(): void {
    if (this.taking) return;
    const canvas = element('canvas', { width: 0 });
    this.picture.copyTo(canvas);
    const mimeType = TYPES.find((type) => MediaRecorder.isTypeSupported(type));
    if (!mimeType) throw new Error('This browser cannot record a video.');
    const stream = canvas.captureStream(FRAMES_A_SECOND);
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_A_SECOND });
    let hasFailed = false;
    recorder.onerror = ({ error }) => {
      hasFailed = true;
      complain(`The recording has stopped. ${messageOf(error ?? 'The browser gives no reason.')}`);
      this.stop();
    };
    // After an error it brings what was recorded until then.
    recorder.ondataavailable = ({ data }) => {
      if (data.size > 0) download(`jostle2d.${mimeType.split(/\W/)[1]}`, data);
      else if (!hasFailed) complain('The browser has recorded nothing, so no video is saved.');
    };
    recorder.start();
    this.taking = { recorder, canvas, since: performance.now() };
    this.button.hidden = false;
  }

  /** Paints the picture too. */
  frame(): void {
    const seconds = Math.floor((performance.now() - this.taking!.since) / 1000);
    this.picture.copyTo(this.taking!.canvas);
    setText(find('b', this.button), `${seconds} s`);
    if (seconds >= LONGEST_S) this.stop();
  }

  /** Saves what it has. */
  stop(): void {
    this.taking?.recorder.stop();
    this.taking = undefined;
    this.button.hidden = true;
  }
}
