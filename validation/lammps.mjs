// LAMMPS, for comparison: soft grains take its `gran/hooke/history`. `lmp` must be on the PATH.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Pinned discs are of type 2. A data file has a density, of a sphere even in two dimensions. */
function dataFile({ box, discs }) {
  const atom = ({ x, y, radius = 0.5, pinned }, k) =>
    `${k + 1} ${pinned ? 2 : 1} ${2 * radius} ${6 / Math.PI / (2 * radius) ** 3} ${x} ${y} 0`;
  return [
    ...['grains\n', `${discs.length} atoms`, '2 atom types'],
    ...[`0 ${box.width} xlo xhi`, `0 ${box.height} ylo yhi`, '-0.5 0.5 zlo zhi'],
    ...['\nAtoms\n', ...discs.map(atom), '\nVelocities\n'],
    ...discs.map(({ vx = 0, vy = 0, spin = 0 }, k) => `${k + 1} ${vx} ${vy} 0 0 0 ${spin}`),
    '',
  ].join('\n');
}

/** The springs that two discs of mass 1 have in the scene. A contact never pulls, here as there. */
function springsOf({ dt, contactTime = 16 * dt, restitution, friction }, reducedMass = 1 / 2) {
  const frequency = Math.PI / contactTime;
  const bounce = (ratio) => {
    const root = Math.sqrt(1 - ratio * ratio);
    return Math.exp((-ratio / root) * (Math.PI - Math.atan2(2 * ratio * root, 1 - 2 * ratio * ratio)));
  };
  let [low, high] = [0, 0.99];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    [low, high] = bounce(middle) > restitution ? [middle, high] : [low, middle];
  }
  const [stiffness, damping] = [frequency ** 2 * reducedMass, 2 * low * frequency];
  return `${stiffness} ${(2 / 7) * stiffness} ${damping} ${damping / 3} ${friction} 1 limit_damping`;
}

/** Runs commands in a folder with these files. Returns what it prints, and the text of the file `wanted`. */
export function runCommands(commands, files = {}, wanted) {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-lammps-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const { error, status, stdout } = spawnSync('lmp', ['-log', 'none', '-nocite'], {
      ...{ cwd: folder, encoding: 'utf8', input: `${commands.join('\n')}\n` },
      env: { ...process.env, OMP_NUM_THREADS: '1' },
    });
    if (error)
      throw new Error(`This needs LAMMPS as \`lmp\`, which Debian's package lammps has.`, { cause: error });
    if (status !== 0) throw new Error(`LAMMPS failed: ${stdout.match(/^ERROR.*/m)}`);
    return { stdout, text: wanted && readFileSync(join(folder, wanted), 'utf8') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The means of these values over the steps of one more run. */
export function meansInLammps(commands, files, values, steps) {
  const printed = values.map((_, k) => `$(f_means[${k + 1}])`).join(' ');
  const { stdout } = runCommands(
    [
      ...commands,
      'reset_timestep 0',
      `fix means all ave/time 10 ${steps / 10} ${steps} ${values.join(' ')}`,
      `run ${steps}`,
      `print "means ${printed}"`,
    ],
    files,
  );
  return stdout
    .match(/^means (.*)/m)[1]
    .split(' ')
    .map(Number);
}

const grainCommands = (scene, skin) => [
  ...['dimension 2', 'atom_style sphere', `boundary ${scene.box.x === 'periodic' ? 'p' : 'f'} f p`],
  ...[
    'newton off',
    'comm_modify vel yes',
    'read_data grains.data',
    'group free type 1',
    'group pinned type 2',
  ],
  ...[
    `pair_style gran/hooke/history ${springsOf(scene)}`,
    'pair_coeff * *',
    `neighbor ${skin} bin`,
    'neigh_modify delay 0',
  ],
  ...[`fix 1 free gravity ${-(scene.gravity?.[1] ?? 0)} vector 0 -1 0`, 'fix 2 pinned freeze'],
  ...[
    'fix 3 free nve/sphere disc',
    'fix 4 all enforce2d',
    `timestep ${scene.dt}`,
    'thermo_modify lost ignore',
  ],
];

/**
 * Runs a scene of listed discs of mass 1, with no walls: a disc that leaves the box is lost. Returns the seconds of each
 * stretch of steps, and the discs that are left.
 */
export function runInLammps(scene, stretches, skin = 0.1) {
  const commands = [
    ...grainCommands(scene, skin),
    ...stretches.map((steps) => `run ${steps}`),
    'write_dump all custom end.dump x y vx vy omegaz modify sort id',
  ];
  const { stdout, text } = runCommands(commands, { 'grains.data': dataFile(scene) }, 'end.dump');
  const rows = text.trim().split('\n').slice(9);
  return {
    seconds: [...stdout.matchAll(/^Loop time of (\S+)/gm)].map(([, seconds]) => Number(seconds)),
    discs: rows
      .map((row) => row.split(' ').map(Number))
      .map(([x, y, vx, vy, spin]) => ({ x, y, vx, vy, spin })),
  };
}

/** Shear over pressure on the floor, where the top of the box slides at this speed. It stays at its height. */
export function frictionInLammps(scene, slide, steps) {
  // A wall takes all of a contact's kick, so its springs are twice as stiff.
  const wall = (name, place) =>
    `fix ${name} all wall/gran hooke/history ${springsOf(scene, 1)} yplane ${place} contacts`;
  const commands = [
    ...grainCommands(scene, 0.2),
    ...[wall('floor', '0 NULL'), wall('lid', `NULL ${scene.box.height} shear x ${slide}`)],
    ...['compute onFloor all reduce sum f_floor[2] f_floor[3]', `run ${steps / 10}`],
  ];
  const [shear, pressure] = meansInLammps(
    commands,
    { 'grains.data': dataFile(scene) },
    ['c_onFloor[1]', 'c_onFloor[2]'],
    steps,
  );
  return Math.abs(shear / pressure);
}
