// Holds each arithmetic function of the shaders against the CPU's. Drivers do miscompile integer code.
import shader from '../../../shaders/known-answers.wgsl';
import * as exact from '../../core/arithmetic.js';
import { Dice, draw } from '../../core/random.js';
import { overMass } from '../../physics/forces/kicks.js';
import { sineOf, triangular } from '../../physics/forces/stir.js';
import { partOf, placeOf, sizeOf, squareOf } from '../../physics/forces/table.js';
import { damped, sagAfter } from '../../physics/hard/sag.js';
import { fractionOf, halfChord, overSquare } from '../../physics/hard/trace.js';
import { radiusAfter } from '../../physics/sources/exchange.js';
import { partBetween } from '../../physics/sources/sinks.js';
import { meetsCapsule } from '../../physics/stochastic/sight.js';
import { HARDEST, nextPress } from '../../physics/soft/contact.js';
import { likeness } from '../../physics/soft/springs.js';
import { isOneSurface } from '../../physics/soft/surfaces.js';
import { gaussian, rayleigh } from '../../physics/surfaces/walls.js';
import { covering } from './dispatch.js';
import { constantFor, layoutOf, wordsOf } from './layout.js';
import { Handle, Workspace } from './workspace.js';

const { ONE, FASTEST } = exact;
const QUESTION = wordsOf(layoutOf(shader, 'questions'));

/** Whole numbers up to a bound: of every size, and often the bound itself. */
class Picker {
  private readonly dice = new Dice(0, 'radii', 0);

  upTo(most: number): number {
    const roll = this.dice.uniform();
    if (roll < 0.1) return most;
    const shrink = roll < 0.6 ? 1 : 1 << (31 * this.dice.uniform());
    return Math.floor((this.dice.uniform() * (most + 1)) / shrink);
  }

  signed(most: number): number {
    return this.upTo(most) * (this.dice.uniform() < 0.5 ? -1 : 1);
  }

  word(): number {
    return this.upTo(2 ** 32 - 1);
  }

  /** A vector and a reach within a unit of its length. */
  closeCall(): number[] {
    const [x, y] = [this.signed(2 ** 25), this.signed(2 ** 25)];
    return [x, y, Math.max(0, Math.round(Math.sqrt(x * x + y * y)) + this.signed(1))];
  }
}

type Topic = [ask: (pick: Picker) => number[], answer: (a: number, b: number, c: number) => number | boolean];

// In the order in which they build on each other, so that the first to fail is the cause.
const TOPICS: Record<string, Topic> = {
  highProduct: [(pick) => [pick.word(), pick.word()], exact.highProduct],
  scale: [(pick) => [pick.signed(2 ** 31 - 2), pick.signed(ONE), pick.upTo(ONE - 1)], exact.scale],
  smallQuotient: [
    (pick) => {
      const b = 1 + pick.upTo(2 ** 29);
      return [Math.max(0, b * pick.upTo(Math.min(2 ** 18 - 2, Math.floor(2 ** 30 / b))) + pick.signed(1)), b];
    },
    (a, b) => Math.floor(a / b),
  ],
  muldiv: [
    (pick) => {
      const c = 1 + pick.upTo(2 ** 25 - 2);
      const b = pick.upTo(c);
      return [pick.signed(Math.min(2 ** 31 - 1, Math.floor(2 ** 50.5 / (b + 1)))), b, c];
    },
    exact.muldiv,
  ],
  ditheredShare: [
    (pick) => [pick.signed(1.5 * 2 ** 30), 1 + pick.upTo(2 ** 20 - 1), 1 + pick.upTo(2 ** 20 - 1)],
    (a, part, rest) => exact.ditheredShare(a, part, rest, a & (ONE - 1)),
  ],
  geometricMean: [(pick) => [pick.upTo(2 ** 25), pick.upTo(2 ** 24 - 1)], exact.geometricMean],
  magnitude: [(pick) => [pick.signed(2 ** 30), pick.signed(2 ** 30)], exact.magnitude],
  direction: [
    (pick) => [pick.signed(2 ** 30), pick.signed(2 ** 30), pick.word() & 1],
    (x, y, axis) => new exact.Direction().along(x, y)[axis ? 'y' : 'x'],
  ],
  shorter: [(pick) => pick.closeCall(), exact.shorter],
  longer: [(pick) => pick.closeCall(), exact.longer],
  limitSpeed: [
    (pick) => [pick.signed(2 * FASTEST), pick.signed(2 * FASTEST)],
    (a, b) => exact.limitSpeed(a - b),
  ],
  minusLog2: [(pick) => [Math.max(1, pick.word())], exact.minusLog2],
  chanceOf: [(pick) => [pick.word(), pick.upTo(40)], (low, high) => exact.chanceOf(high * 2 ** 32 + low)],
  draw: [
    (pick) => [pick.upTo(2 ** 24), pick.upTo(2 ** 24), pick.word()],
    (a, b, key) => draw([key, ~key], a, b),
  ],
  rayleigh: [(pick) => [pick.upTo(FASTEST / 8), pick.word()], rayleigh],
  gaussian: [(pick) => [pick.upTo(FASTEST / 8), pick.word()], gaussian],
  fractionOf: [(pick) => [pick.upTo(2 ** 30), pick.upTo(2 ** 30)], fractionOf],
  halfChord: [(pick) => [pick.upTo(2 ** 30 - 1), pick.signed(2 ** 30)], halfChord],
  overSquare: [
    (pick) => {
      const { x, y } = new exact.Direction().along(pick.signed(2 ** 30), pick.signed(2 ** 30));
      return [pick.upTo(2 ** 30), x, y];
    },
    overSquare,
  ],
  damped: [
    (pick) => [pick.upTo(2 ** 26), pick.signed(2 ** 30)],
    (spring, opening) => damped(spring, -opening),
  ],
  sagAfter: [
    (pick) => [pick.upTo(2 ** 24), pick.upTo(2 ** 24), pick.signed(2 ** 29)],
    (sag, deepest, risen) => sagAfter(sag, deepest, -risen, (sag & 1) === 1),
  ],
  energyGain: [
    (pick) => [pick.upTo(2 ** 20), pick.signed(4 * FASTEST), pick.signed(2 * FASTEST)],
    (mass, sum, change) => {
      const gain = BigInt(mass) * BigInt(change) * BigInt(sum);
      return Number(BigInt.asIntN(32, gain ^ (gain >> 32n) ^ (gain >> 64n) ^ (gain >> 96n)));
    },
  ],
  radiusAfter: [
    (pick) => [pick.word(), pick.word(), pick.upTo(2 ** 24)],
    (made, firstSize, range) => radiusAfter(made, firstSize, [1, 1 + range]),
  ],
  partBetween: [
    (pick) => [pick.signed(2 ** 29), pick.signed(2 ** 29), pick.upTo(2 ** 29)],
    (move, low, width) => partBetween(move, low, low + width).reduce((first, last) => first ^ (last << 8)),
  ],
  // Each word holds two numbers.
  meetsCapsule: [
    (pick) => [pick.word(), pick.word(), pick.word()],
    (eye, point, size) =>
      meetsCapsule(
        { length: size >>> 3, radius: size & 0xffffff },
        99,
        eye >> 3,
        (eye << 16) >> 3,
        point >> 3,
        (point << 16) >> 3,
      ),
  ],
  nextPress: [
    (pick) => {
      const before = pick.upTo(HARDEST);
      return [before, before + pick.signed(HARDEST / 4), pick.signed(2 ** 27)];
    },
    (before, full, pressed) =>
      nextPress(
        { rounding: 50, easing: 40000, leastEased: 9000 },
        before,
        full,
        pressed,
        before - full,
        12345,
      ),
  ],
  likeness: [(pick) => [pick.word() | 0, pick.word() | 0], likeness],
  isOneSurface: [
    (pick) => {
      const radius = pick.upTo(2 ** 23);
      return [ONE - pick.upTo(2 * ONE), radius + pick.upTo(radius >> 2), radius];
    },
    (cosine, sum, radius) => isOneSurface(cosine, sum - radius, radius),
  ],
  partOf: [(pick) => [pick.signed(2 ** 30 - 1), pick.upTo(2 ** 15 - 1)], partOf],
  tablePlace: [
    (pick) => {
      const cutoff = 8 + pick.upTo(2 ** 29);
      return [pick.signed(2 * cutoff), pick.signed(2 * cutoff), cutoff];
    },
    (x, y, cutoff) => {
      const table = { cutoff, zeros: Math.clz32(cutoff) };
      return placeOf(squareOf(sizeOf(table, x), sizeOf(table, y)));
    },
  ],
  overMass: [
    (pick) => [pick.signed(2 ** 30), 1 + pick.upTo(2 ** 20 - 1), 1 + pick.upTo(2 ** 20 - 1)],
    (force, mass, unit) => overMass(-force, mass, unit),
  ],
  sineOf: [(pick) => [pick.upTo(2 * ONE)], sineOf],
  triangular: [(pick) => [pick.word() | 0], triangular],
  notNegative: [(pick) => [pick.signed(2 ** 30)], (a) => Math.max(0, -a)],
};

/** The names of the functions that the device gets wrong on any of `each` questions. */
export async function wrongFunctions(device: GPUDevice, each = 1024): Promise<string[]> {
  const topics = Object.entries(TOPICS);
  const pick = new Picker();
  const words = new Int32Array(topics.length * each * QUESTION.stride);
  const expected = new Int32Array(topics.length * each).map((_, index) => {
    const [name, [ask, answer]] = topics[Math.floor(index / each)];
    const [a, b = 0, c = 0] = ask(pick);
    const at = index * QUESTION.stride;
    words[at + QUESTION.topic] = constantFor(shader, name);
    [words[at + QUESTION.a], words[at + QUESTION.b], words[at + QUESTION.c]] = [a, b, c];
    return Number(answer(a, b, c));
  });

  const workspace = new Workspace(device);
  const questions = new Handle(workspace, 'questions', layoutOf(shader, 'questions'));
  try {
    const [bytes] = await workspace.fetch([questions], () => {
      questions.allocate(expected.length).write(words.buffer);
      workspace.run([workspace.stage(shader, covering(shader, expected.length), { bind: { questions } })]);
    });
    const answers = new Int32Array(bytes);
    const isWrong = (right: number, index: number): boolean =>
      answers[index * QUESTION.stride + QUESTION.answer] !== right;
    return topics
      .filter((_, k) =>
        expected.subarray(k * each, (k + 1) * each).some((right, i) => isWrong(right, k * each + i)),
      )
      .map(([name]) => name);
  } finally {
    workspace.destroy();
  }
}
