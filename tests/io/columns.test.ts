// Files in the forms that trackers, scripts and spreadsheets leave them, and the option `columns`.
import { describe, expect, test } from 'vitest';
import { readParticles, readSource } from '../../src/index.js';
import { codesIn, discsIn, fixture, hintFor, refusal } from './helpers.js';

const notesOn = (text, options) => readParticles(text, { name: 'f', ...options }).assumptions.join('\n');
const near = (values) => values.map((value) => expect.closeTo(value, 12));

describe('results from ImageJ', () => {
  const rows = Array.from({ length: 600 }, (_, i) => `${i + 1},${Math.PI * 4},${i},7.125,${(i >> 1) + 1}\n`);
  const results = ` ,Area,XM,YM,Slice\n${rows.join('')}`;

  test.each([',', '\t'])('have a frame for each slice, and radii from areas, parted by %j', (delimiter) => {
    const text = results.replaceAll(',', delimiter);
    expect(readParticles(text).frames).toBe(300);
    expect(discsIn(text, { frame: -1 })).toMatchObject({ x: [598, 599], y: [7.125, 7.125], radius: [2, 2] });
  });

  test('may end in their statistics', () => {
    const text = ' ,Label,Area,XM,YM,Slice\n1,,3,1,2,1\n2,,3,5,6,1\n3,Mean,3,3,4,1\n4,SD,0,2.8,2.8,0\n';
    expect(discsIn(text).x).toEqual([1, 5]);
  });

  test('yield to columns that say the same more plainly, and to a given radius', () => {
    const text = 'Area,X,Y,XM,YM,r,Slice,time\n0,1,2,1.1,2.1,3,1,0\n0,4,5,4.1,5.1,3,2,0\n';
    expect(discsIn(text)).toMatchObject({ x: [1, 4], radius: [3, 3] });
    expect(discsIn(text, { columns: 'x=XM,y=YM' }).x).toEqual([1.1, 4.1]);
    expect(discsIn(results, { radius: 0.25 }).radius).toEqual([0.25, 0.25]);
  });
});

describe('tracks from trackpy', () => {
  const tracks = `y,x,mass,size,ecc,signal,raw_mass,ep,frame,particle
2,1,900,1.5,0.1,30,2000,0.01,1,4
6,5,800,1.75,0.1,30,2000,0.01,0,7
6,5.5,850,1.75,0.1,30,2000,0.01,1,7
`;

  test('give frames and ids, and no mass or radius', () => {
    expect(discsIn(tracks, { frame: 1 })).toMatchObject({
      id: [4, 7],
      x: [1, 5.5],
      mass: [1, 1],
      radius: [0.5, 0.5],
    });
    expect(notesOn(tracks)).toMatch(/"mass" is a brightness.*"size" is a radius of gyration.*--columns/);
  });

  test('give those too when told to', () => {
    expect(discsIn(tracks, { columns: 'radius=size,mass=mass' })).toMatchObject({
      radius: [1.75],
      mass: [800],
    });
  });

  test('have their frames in the order of time, with any number of discs in each', () => {
    expect([discsIn(tracks).id, codesIn(tracks)]).toEqual([[7], []]);
    expect(discsIn('particle,frame,x,y\n4,1,1,2\n7,0,5,6\n7,1,5,6\n').id).toEqual([7]);
  });

  test('may start with the index that pandas writes', () => {
    const indexed = tracks.replace(/^.*,(\w+),\w+$/gm, '$1,$&');
    expect(discsIn(indexed, { frame: 1 })).toEqual(discsIn(tracks, { frame: 1 }));
  });
});

const hybrid = fixture('lammps-hybrid.data');
const counted = (comment, rows) => `2\n${comment}\n${rows}`.repeat(2);
const moving = { x: [1, 9], y: [2, 7], vx: [0.5, -1], vy: [-0.25, 3], radius: [0.4, 0.6] };

test.each([
  [
    'rows with an id',
    counted('t=0', '1 1 2 0.5 -0.25 0.4\n2 9 7 -1 3 0.6\n'),
    'id,x,y,vx,vy,radius',
    { ...moving, id: [1, 2] },
  ],
  [
    'rows with a mass',
    counted('', '2.5 0.4 1 2 0.5 -0.25\n1 0.6 9 7 -1 3\n'),
    'mass,radius,x,y,vx,vy',
    { ...moving, mass: [2.5, 1] },
  ],
  [
    'a comment that names the columns',
    counted('# r vy vx y x', '0.4 -0.25 0.5 2 1\n0.6 3 -1 7 9\n'),
    'radius=r,vy=vy,vx=vx,y=y,x=x',
    moving,
  ],
  ['three numbers under a count', counted('', '1 -0.31 0.42\n2 3 4\n'), 'id,x,y', { x: [-0.31, 3] }],
  [
    'an index and no header',
    '1 -0.31 0.42\n2 0.77 0.1\n3 2 2\n',
    'id,x,y',
    { id: [1, 2, 3], x: [-0.31, 0.77, 2] },
  ],
  ['a title and no header', 'Run 7 of 12\n\n1,5;2;0,5\n7;4;0,5\n', 'x,y,radius', { x: [1.5, 7] }],
  ['a remark on x and y', '# x and y in mm\n1.5,2\n7,4\n', 'x,y', { x: [1.5, 7] }],
  ["pandas's numbers for titles", ',0,1\n0,1.5,2\n1,7,4\n', 'x=0,y=1', { x: [1.5, 7] }],
  ['other titles', 'n,Feret,BX,BY\n1,8,1,2\n2,8,3,4\n', 'x=BX,y=BY', { x: [1, 3], y: [2, 4] }],
  ['titles that a shell would act on', 'a $(b),c d\n1,2\n', 'x,y', { x: [1] }],
  ['a size', 'x,y,size\n1,2,3\n', 'radius=size', { radius: [3] }],
  ['two columns for x', 'x,y,pos_x\n1,2,3\n', 'x=x', { x: [1] }],
  ['a mass of 0', 'x,y,m\n1,2,0\n', 'mass=-', { mass: [1] }],
  ['a depth', 'x,y,z\n1,2,0\n3,4,1\n', 'z=-', { x: [1, 3] }],
  ['molecules in space', '2\n\nH 1 2 0\nH 3 4 1\n', 'species,x,y', { x: [1, 3] }],
  ['a size and a t', 'x,y,size,t\n1,2,3,0\n', 'radius=size,time=t', { radius: [3] }],
  ['a depth and a mass of 0', 'x,y,z,m\n1,2,0,0\n3,4,1,0\n', 'z=-,mass=-', { x: [1, 3] }],
  [
    'an unknown style',
    fixture('lammps-sphere.data').replace('sphere', 'peri'),
    'id,type,diameter,density,x,y,z',
    { x: [4.5, -2, 1.25] },
  ],
])(
  'a file with %s is refused with its columns, and with a --columns that reads it',
  (_, text, columns, discs) => {
    expect(hintFor(text)).toBe(columns);
    expect(discsIn(text, { columns })).toMatchObject(discs);
  },
);

describe.each([3, 12_000])('a trajectory of %i discs', (count) => {
  const at = (frame, id) => ({
    ...{ frame, id, row: frame * count + id, time: frame / 4, radius: 0.25 },
    ...{ x: ((id * 37) % 101) + 0.5 + frame / 8, y: ((id * 53) % 103) + 0.25 - frame / 8 },
  });
  const rows = [0, 1, 2].flatMap((frame) => Array.from({ length: count }, (_, id) => at(frame, id + 1)));
  const table = (keys, header, order = rows) =>
    `${header ? `${header}\n` : ''}${order.map((row) => keys.split(',').map((key) => row[key])).join('\n')}\n`;
  const byDisc = rows.toSorted((a, b) => a.id - b.id);
  const cases = [
    ['frame,id,x,y,radius'],
    ['frame,row,x,y', 'Bild,Nr,Ost,Nord'],
    ['id,frame,x,y', '', byDisc],
    ['frame,id,x,y', '', byDisc],
    ['id,frame,x,y'],
    ['time,id,x,y'],
    ['frame,time,id,x,y'],
    ['frame,x,y'],
    ['x,y,frame,id'],
    ['row,frame,x,y', 'cmso_object_id,cmso_frame_id,cmso_x_coord,cmso_y_coord'],
    ['frame,id,x,y', 'Bild,id,x,y'],
    ['frame,id,x,y', 'Bild,id,x,y', byDisc],
  ].map(([keys, header = '', order]) => [keys, header, order]);

  test.each(count > 3 ? cases.slice(0, 2) : cases)(
    'as %s under "%s" has its frames by the hint',
    (...form) => {
      const text = table(...form);
      const { frames, scene } = readParticles(text, { columns: hintFor(text), frame: 1 });
      expect([frames, scene.discs.x.length, scene.discs.x[1], scene.discs.y[1]]).toEqual([
        3,
        count,
        at(1, 2).x,
        at(1, 2).y,
      ]);
    },
  );
});

test('a column that is named for frames tells them apart, and a clock of text is not given up', () => {
  expect(readParticles('x,y,cmso_frame_id\n1,2,0\n1,3,1\n').frames).toBe(2);
  expect(hintFor('time,x,y\n9:00,1,2\n9:00,5,2\n9:01,1,3\n9:01,5,3\n')).toBeUndefined();
});

test.each([
  '0,0,1.5,2.5,0.5\n0,1,4.5,2.5,0.5\n1,0,1.6,2.5,0.5\n1,1,4.4,2.6,0.5\n',
  '0 1 1.5 2.5 0.5\n0 2 4.5 2.5 0.5\n10 1 1.6 2.5 0.5\n10 2 4.4 2.6 0.5\n20 1 1.6 2.5 0.5\n',
])('two discs are enough to show the frames of %j', (text) =>
  expect(hintFor(text)).toBe('frame,id,x,y,radius'),
);

test('neither a lattice nor sorted types are taken for frames', () => {
  expect(hintFor('0,0,0.4\n0,1,0.3\n1,0,0.2\n1,1,0.4\n')).toBe('x,y,radius');
  expect(hintFor('1,0.5,2.5\n1,3.5,-1\n1,2.5,7\n2,9.5,4\n')).toBe('type,x,y');
});

test('a refusal that no choice of columns mends still shows how they were read', () => {
  expect(refusal('X;Y;Note\n1;?;a\n')).toBe(
    'f, line 2: "Y" must be a number, not "?". Its columns are "X, Y, Note", read as --columns x=X,y=Y.',
  );
});

test('other columns under a count are not taken for XYZ in silence, though the discs are at rest', () => {
  expect(readParticles(counted('', '1 1 2 0 0 0.4\n2 9 7 0 0 0.6\n')).warnings).toEqual([
    { code: 'columns-guessed', message: expect.stringContaining('--columns id,x,y,vx,vy,radius.') },
  ]);
});

describe('the option columns', () => {
  const table = 'No.,East (mm),North (mm),"Size, mean",r\n5,1,2,3,9\n';
  const discs = { id: [5], x: [1], y: [2], radius: [1.5] };

  test.each([
    ['id,x,y,diameter,-'],
    ['ID, X, Y, d'],
    [['id', 'x', 'y', 'diameter']],
    ['id=No.,x=east,y=North (mm),"diameter=Size, mean"'],
    [{ id: 'no', x: 'East', y: 'North', diameter: 'Size, mean' }],
  ])('may be %j', (columns) => expect(discsIn(table, { columns })).toMatchObject(discs));

  test('swaps columns, and tells frames apart', () => {
    expect(discsIn('x,y,t\n1,2,0\n3,4,1\n', { columns: 'x=y,y=x,frame=t', frame: 1 })).toMatchObject({
      x: [4],
      y: [3],
    });
  });

  test('names the columns of a dump, and of extended XYZ', () => {
    const dump = fixture('lammps-custom.dump');
    expect(discsIn(dump.replaceAll('diameter', 'c_d[1]'), { columns: 'diameter=c_d[1]' })).toEqual(
      discsIn(dump),
    );
    const xyz = fixture('written.xyz');
    expect(discsIn(xyz.replaceAll('radius', 'sigma'), { columns: 'radius=sigma' })).toEqual(discsIn(xyz));
  });

  test('loses no first row that has a bad cell', () => {
    expect(refusal('1,abc\n3,4\n', { columns: 'x,y' })).toContain('line 1: "y" must be a number, not "abc"');
  });

  test.each([
    ['x,y,colour', 'columns has the unknown name "colour"; the known ones are id, x, y,'],
    ['x,y,x', 'columns names x twice.'],
    ['id,x', 'columns must name both x and y.'],
    ['x,y=North', 'and not both.'],
    ['', 'columns must be names in the order of the columns'],
    [7, 'columns must be names in the order of the columns'],
    ['id,x,y,vx,vy,r', 'f, line 1: 6 columns are named, but there are 5.'],
    ['x=West,y=North', 'f, line 1: there is no column "West".'],
    ['x=East,y=East', 'f, line 1: the column "East" is named twice.'],
  ])('as %j is refused', (columns, message) => expect(refusal(table, { columns })).toContain(message));

  test('is not passed over in silence for a scene', () => {
    const { warnings } = readSource('{ "box": { "width": 9, "height": 9 }, "discs": [{ "x": 1, "y": 1 }] }', {
      columns: 'x,y',
    });
    expect(warnings).toMatchObject([{ code: 'unused-option' }]);
  });
});

test.each([
  ['under a count', '2\nflat\nH 1.0 2.0\nC 3.0 4.0\n'],
  ['under the usual Properties', '2\nProperties=species:S:1:pos:R:3\nH 1.0 2.0\nC 3.0 4.0\n'],
  ['alone', 'H 1.0 2.0\nC 3.0 4.0\n'],
])('rows of an element, x and y are read %s', (_, text) => {
  expect(discsIn(text)).toMatchObject({ x: [1, 3], y: [2, 4], type: [1, 6] });
});

test('XYZ with no comment line is told so', () => {
  expect(refusal('2\nH 1.0 2.0\nC 3.0 4.0\n')).toContain(
    'line 2: a comment must come between the count and the rows',
  );
});

test.each([
  ['nowhere, if the rows suit only one', hybrid, {}],
  ['after Atoms', hybrid.replace('hybrid', 'hybrid charge sphere'), {}],
  ['in the title', hybrid.replace('LAMMPS', 'atom_style hybrid charge sphere, LAMMPS'), {}],
  ['by the option', hybrid, { columns: 'id,type,x,y,z,-,diameter,density' }],
])('the parts of a hybrid style may be named %s', (_, text, options) => {
  expect(discsIn(text, options)).toMatchObject({
    x: [4.5, -2],
    vy: [0, 0.5],
    radius: [0.5, 0.75],
    mass: near([2, 3]),
  });
});

describe('a point before three digits', () => {
  test.each([';', '\t'])('is ambiguous between %j', (delimiter) => {
    expect(refusal('x;y\n950;980\n1.200;1.100\n'.replaceAll(';', delimiter))).toContain(
      'f, line 3: the point in "1.200" may mark decimals or thousands',
    );
  });

  test.each(['x;y\n0.5;980\n1.200;1.100\n', 'x,y\n950,980\n1.200,1.100\n', 'x\ty\n950.000\t980\n1.200\t1\n'])(
    'marks decimals in %j',
    (text) => expect(discsIn(text).x[1]).toBe(1.2),
  );
});

describe('under a table', () => {
  const table = 'name,x,y,r\na,1,2,0.5\nb,3,4,0.5\n';

  test.each([
    [table, 'Total,4,6,1'],
    [table, 'Sum:,,,1\n\nSource: Smith, 2020'],
    [table, 'Measured on Monday by the second shift'],
    ['id;x;y\n1;1;2\n2;3;4\n', 'MEAN;2;3'],
    ['Nr;x;y\n1;1;2\n2;3;4\n', 'Mittelwert;5,3;4,2'],
    ['番号,x,y\n1,1,2\n2,3,4\n', '合計,4,6\nΣ,4,6'],
    ['Nr;x;y\n1;1;2\n2;3;4\n', ';2;3'],
    ['x,y\n1,2\n3,4\n', 'Moyenne,3'],
    [table, 'Среднее,2,3,0.5\nÉcart type,1.41,1.41,0'],
    ['x;y;Notiz\n1;2;\n3;4;\n', '2;3;Mittelwert'],
    ['x,y\n1,2\n3,4\n', 'Source: Smith, 2020'],
    ['x y\n1 2\n3 4\n', 'Taken from table 3 of the paper'],
  ])('%j, %j is left out with a note', (rows, footer) => {
    expect(discsIn(rows + footer).x).toEqual([1, 3]);
    expect(notesOn(rows + footer)).toMatch(
      /has totals or notes under its table, which are left out: .* in line 4/,
    );
  });

  test('a damaged disc is no note, and a row within the table is no total', () => {
    expect(refusal(`${table}small one,NaN,NaN,0.5\n`)).toContain('line 4: "x" must be a number');
    expect(refusal(`${table}small one,5,?,0.5\n`)).toContain('line 4: "y" must be a number');
    expect(discsIn(`${table}Max,5,6,0.5\nc,7,8,0.5\n`).x).toEqual([1, 3, 5, 7]);
  });

  test.each([
    [table, 'last one,5,7,0.5'],
    [table, 'centre,2,3,2'],
    ['name,x,y\n1st,1,2\n', 'beta,3,4\ngamma,9,5'],
    ['name,x,y\n1,1,2\nb,3,4\n', 'gamma,9,5'],
    ['x,y,note\n1,2,\n3,4,\n', '5,6,chipped'],
    ['x,y,type\n1,4,small\n3,2,small\n', '3,4,large'],
    ['Nr,x,y\n1,1,2\n2,3,4\n', ',7,9'],
  ])('%j, %j is a disc', (rows, last) => expect(discsIn(rows + last).x).toHaveLength(3));

  test('a row that may be either is refused', () => {
    expect(refusal('name,x,y\nleft,0,1\nright,2,1\nmiddle,1,1\n')).toContain(
      'line 4: the last row holds the mean',
    );
  });

  test('totals with no label raise a warning', () => {
    expect(codesIn('x,y\n1,2\n3,4\n5,9\n9,15\n')).toEqual(['totals-row']);
  });

  test('of XYZ, a note is to be removed', () => {
    expect(refusal('1\n\nH 1 2\nSource: a paper\n')).toContain(
      'line 4: "Source: a paper" comes after the last frame: remove it.',
    );
  });
});

test.each([
  ['\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'a PNG image'],
  ['\xff\xd8\xff\xe0\0\x10JFIF\0', 'a JPEG image'],
  ['II*\0\x08\0\0\0', 'a TIFF image'],
  ['%PDF-1.4\n1 0 obj\n', 'a PDF document'],
  ['PK\x03\x04\x14\0\0\0xl/workbook.xml', 'a spreadsheet'],
  ['PK\x03\x04\x14\0\0\0word/document.xml', 'the document of a word processor'],
  ['PK\x03\x04\x14\0\0\0discs.txt', 'a ZIP archive'],
  ['\x1f\x8b\x08\0\0\0', 'compressed'],
  ['\x93NUMPY\x01\0', 'a NumPy array'],
  ['<?xml version="1.0"?>\n<svg/>', 'HTML, SVG or XML'],
  ['\x01\x02\0\0\x07', 'not text'],
])('%j is named as %s, and only a spreadsheet is to be saved as CSV', (bytes, kind) => {
  const message = refusal(Buffer.from(bytes, 'latin1'));
  expect(message).toContain(`f is ${kind}`);
  expect(message.includes('CSV')).toBe(kind === 'a spreadsheet');
});
