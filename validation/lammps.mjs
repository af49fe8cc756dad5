// Soft grains in LAMMPS, with `gran/hooke/history`, for comparison. `lmp` must be on the PATH.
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
function pairStyle({ dt, contactTime = 16 * dt, restitution, friction }) {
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
  const [stiffness, damping] = [frequency ** 2 / 2, 2 * low * frequency];
  return `gran/hooke/history ${stiffness} ${(2 / 7) * stiffness} ${damping} ${damping / 3} ${friction} 1 limit_damping`;
}

/**
 * Runs a scene of listed discs of mass 1, with no walls: a disc that leaves the box is lost. Returns the seconds of each
 * stretch of steps, and the discs that are left.
 */
export function runInLammps(scene, stretches, skin = 0.1) {
  const folder = mkdtempSync(join(tmpdir(), 'jostle2d-lammps-'));
  const commands = [
    ...['dimension 2', 'atom_style sphere', `boundary ${scene.box.x === 'periodic' ? 'p' : 'f'} f p`],
    ...[
      'newton off',
      'comm_modify vel yes',
      'read_data grains.data',
      'group free type 1',
      'group pinned type 2',
    ],
    ...[`pair_style ${pairStyle(scene)}`, 'pair_coeff * *', `neighbor ${skin} bin`, 'neigh_modify delay 0'],
    ...[`fix 1 free gravity ${-(scene.gravity?.[1] ?? 0)} vector 0 -1 0`, 'fix 2 pinned freeze'],
    ...[
      'fix 3 free nve/sphere disc',
      'fix 4 all enforce2d',
      `timestep ${scene.dt}`,
      'thermo_modify lost ignore',
    ],
    ...stretches.map((steps) => `run ${steps}`),
    'write_dump all custom end.dump x y vx vy omegaz modify sort id',
  ];
  try {
    writeFileSync(join(folder, 'grains.data'), dataFile(scene));
    const { error, status, stdout } = spawnSync('lmp', ['-log', 'none', '-nocite'], {
      ...{ cwd: folder, encoding: 'utf8', input: `${commands.join('\n')}\n` },
      env: { ...process.env, OMP_NUM_THREADS: '1' },
    });
    if (error)
      throw new Error(`This needs LAMMPS as \`lmp\`, which Debian's package lammps has.`, { cause: error });
    if (status !== 0) throw new Error(`LAMMPS failed: ${stdout.match(/^ERROR.*/m)}`);
    const rows = readFileSync(join(folder, 'end.dump'), 'utf8').trim().split('\n').slice(9);
    return {
      seconds: [...stdout.matchAll(/^Loop time of (\S+)/gm)].map(([, seconds]) => Number(seconds)),
      discs: rows
        .map((row) => row.split(' ').map(Number))
        .map(([x, y, vx, vy, spin]) => ({ x, y, vx, vy, spin })),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
