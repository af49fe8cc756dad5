import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readParticles } from '../../src/index.js';
import { codesIn, discsIn, refusal } from './helpers.js';

const clean = 'x,y,radius\n1.5,-2,0.5\n1234.25,4,0.75\n';

describe('a table gives the discs of the clean one', () => {
  test('which are these', () => {
    expect(discsIn(clean)).toEqual({
      id: [0, 1],
      x: [1.5, 1234.25],
      y: [-2, 4],
      vx: [0, 0],
      vy: [0, 0],
      radius: [0.5, 0.75],
      mass: [1, 1],
      type: [0, 0],
    });
  });

  const below = (header) => clean.replace('x,y,radius', header);
  test.each(
    Object.entries({
      tabs: clean.replaceAll(',', '\t'),
      bars: clean.replaceAll(',', '|'),
      'columns lined up with spaces': '   x (m)   y (m)  radius (m)\n  1.5  -2 0.5\n1234.25   4 0.75\n',
      'semicolons and decimal commas': clean.replaceAll(',', ';').replaceAll('.', ','),
      'tabs and decimal commas': clean.replaceAll(',', '\t').replaceAll('.', ','),
      'quoted decimal commas': 'x,y,radius\n"1,5",-2,"0,5"\n"1234,25",4,"0,75"\n',
      'thousands commas': clean.replace('1234.25', '"1,234.25"'),
      'thousands points': 'x;y;radius\n1,5;-2;0,5\n1.234,25;4;0,75\n',
      'thousands spaces': 'x;y;radius\n1,5;-2;0,5\n1\u00a0234,25;4;0,75\n',
      'a byte-order mark': `\ufeff${clean}`,
      'a byte-order mark in bytes': new TextEncoder().encode(`\ufeff${clean}`),
      'Latin-1': Buffer.from(below('x (µm),y (µm),radius (um)'), 'latin1'),
      CRLF: clean.replaceAll('\n', '\r\n'),
      'CR alone': clean.replaceAll('\n', '\r'),
      'no last line break': clean.trim(),
      'spaces around cells': clean.replaceAll(',', ' , '),
      'every cell quoted': clean.replace(/[^,\n]+/g, '"$&"'),
      capitals: clean.toUpperCase(),
      'another order': 'r,y,x\n0.5,-2,1.5\n0.75,4,1234.25\n',
      diameters: 'x,y,Diameter\n1.5,-2,1\n1234.25,4,1.5\n',
      'radii and diameters that agree': 'x,y,r,d\n1.5,-2,0.5,1\n1234.25,4,0.75,1.5\n',
      'other names': below('pos_x,Position.Y,Particle Radius'),
      'units in brackets': below('x (mm),y [mm],radius / mm'),
      'units at the ends of names': below('x_mm,pos_y_mm,radius in mm'),
      'remarks in brackets': below('x (across),y (up),radius'),
      'a row of units': below('x,y,radius\nmm,(mm),[mm]'),
      'a row of dashes for units': below('x,y,radius\n-,-,'),
      'a title': `Run 7; "first try\n\n${clean}`,
      'a title that is a number': `2\n\n${clean}`,
      'a title that names columns': `Discs with x and y\nColumns: id, x, y, size\n${clean}`,
      "Excel's separator line": `sep=,\n${clean}`,
      "NumPy's header": `# ${clean}`,
      comments: `# made today\n${below('x,y,radius\n# x and y in mm')}# the end\n`,
      'a Markdown fence': `\`\`\`csv\n${clean}\`\`\`\n`,
      'empty rows': clean.replaceAll('\n', '\n\n , ,\n'),
      'empty cells at the ends': clean.replaceAll('\n', ',,\n'),
      'extra columns':
        'note,x,y,radius,r,g,b\n"two\nlines, and ""quotes""",1.5,-2,0.5,1,0,0\n,1234.25,4,0.75\n',
      'a constant z': 'x,y,z,radius\n1.5,-2,7,0.5\n1234.25,4,7.000000001,0.75\n',
      'exponents and a typeset minus': 'x,y,radius\n+15E-1,−2.,.5\n1.23425D+03,4e0,0.75\n',
    }),
  )('with %s', (_, text) => expect(discsIn(text)).toEqual(discsIn(clean)));
});

test.each([
  ['x,y\n1,2\n\n3,abc\n', 'f, line 4: "y" must be a number, not "abc".'],
  ['x,y\n1,\n', 'f, line 2: "y" is empty, and must be a number.'],
  ['x,y\n0x10,2\n', 'f, line 2: "x" must be a number, not "0x10".'],
  ['x,y\nNaN,NaN\n1,2\n', 'f, line 2: "x" must be a number, not "NaN".'],
  ['x,y\n1,2\n#N/A,2\n', 'f, line 3: "x" must be a number, not "#N/A".'],
  ['x,y\n1e999,2\n', 'f, line 2: "x" must be a number within 1e-60 to 1e+60 in size'],
  ['x,y,r\n1,2,-0.5\n', 'f, line 2: "r" must be a positive number, not "-0.5".'],
  ['x,y,mass\n1,2,0\n', 'f, line 2: "mass" must be a positive number, not "0".'],
  ['id,x,y\n1.5,1,2\n', 'f, line 2: "id" must be a whole number from 0 to 4294967295, not "1.5".'],
  ['id,x,y\n7,1,2\n3,3,4\n7,5,6\n', 'f, line 4: the id 7 is already used on line 2.'],
  ['x,y,type\n1,2,1\n3,4,l\n', 'f, line 3: "type" is "l" here and "1" on line 2'],
  ['note,x,y\n"a\nb",1,2\nc,3,?\n', 'f, line 4: "y" must be a number'],
  ['x,y,note\n1,2,a\n3,4,"b\n5,6,c\n', 'f, line 3: a quotation mark is not closed'],
  ['x,y,r\n1,2\n', 'f, line 2: the row has 2 cells, but the header has 3 columns.'],
  ['x,y\n1,5,2,5\n', 'decimal commas need semicolons between the cells.'],
  ['x\ty\n1,234\t2\n', 'f, line 2: the comma in "1,234" may mark decimals or thousands'],
  ['x;y\n1,5;2\n1.234;2\n', 'f, line 2: "1,5" has a comma, but "1.234" on line 3 has a point'],
  ['x,y\n"1,234.5","2,500"\n', '"2,500" has a comma, but "1,234.5" on line 2 has a point'],
  ['x,y,size\n1,2,3\n', 'f, line 1: the column "size" may be the radius or the diameter: rename it.'],
  ['x,y,t\n1,2,3\n', 'the column "t" may be the time or the type'],
  ['x,y,pos_x\n1,2,3\n', 'f, line 1: the columns "x" and "pos_x" both give the x'],
  ['x,y,r,d\n1,2,1,2\n3,4,1,1\n', 'f, line 3: the radius and the diameter disagree'],
  ['x (mm),y (mm),r (µm)\n1,2,3\n', 'f, line 1: "x" is in "mm" and "r" in "µm"'],
  ['x,y,vx,vy\nmm,mm,m/s,m/s\n1,2,3,4\n', 'f, line 2: "x" is in "mm" and "vx" in "m/s"'],
  ['x,y,z\n1,2,0\n3,4,0.1\n', 'f, line 3: z is 0.1 here and 0 on line 2, so the file is three-dimensional'],
  ['x,y\n1,2\nx,y\n3,4\n', 'f, line 3: the header comes again'],
  ['step,x,y\n0,1,2\nO,3,4\n', 'f, line 3: "step" tells frames apart, and must be a number'],
  ['Title\nx,height\n1,2\n', 'f, line 2: there is no column for y.'],
  ['1,2,0.5\n3,4,0.5\n', 'has no header that names the columns of a table, such as x,y,radius.'],
  ['x,y', 'f has no discs.'],
  [' \n', 'f is empty.'],
])('%j is refused with its line and cause', (text, message) => expect(refusal(text)).toContain(message));

test('UTF-16 is refused with the way out', () => {
  expect(refusal(Buffer.from(`\ufeff${clean}`, 'utf16le'))).toMatch(/^f is not UTF-8 text: .*"CSV UTF-8"/);
});

test('every number is read to the nearest double', () => {
  const spelled = fc.oneof(
    fc.stringMatching(/^-?\d{1,10}(\.\d{0,12})?$/),
    fc.double({ min: -1e60, max: 1e60, noNaN: true }).map(String),
  );
  const cells = fc.sample(spelled, { seed: 1, numRuns: 5000 });
  expect(discsIn(`x,y\n${cells.map((cell) => `${cell},0\n`).join('')}`).x).toEqual(cells.map(Number));
});

test('a table of many chunks keeps every row, and counts its lines', () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => `${i},${-i - 1},"a note\nof two lines"\n`).join('');
  const { x, y } = discsIn(`x,y,note\n${rows}`);
  expect(x.length).toBe(20_000);
  expect(x.every((value, i) => value === i && y[i] === -i - 1)).toBe(true);
  expect(refusal(`x,y,note\n${rows}1,?,\n`)).toContain('line 40002:');
  expect(refusal(`x,y\n1,2\n3,"4\n${'5,6\n'.repeat(100_000)}`)).toContain('line 3: a quotation mark');
});

test('discs keep their ids and types, in the order of ids', () => {
  expect(discsIn('id,x,y,type\n4294967295,1,2,7\n5,3,4,0\n')).toMatchObject({
    id: [5, 4294967295],
    x: [3, 1],
    type: [0, 7],
  });
});

test('names of types are numbered in their own order, whatever the order of the rows', () => {
  const { scene, assumptions } = readParticles('x,y,type\n1,2,small\n3,4,big\n5,6,small\n', { name: 'f' });
  expect([...scene.discs.type]).toEqual([1, 0, 1]);
  expect(assumptions).toContain('f has names for types, so "big" is type 0 and "small" is type 1.');
});

test('a density is a mass for each area', () => {
  expect(discsIn('x,y,r,density\n1,2,2,3\n').mass).toEqual([12 * Math.PI]);
});

test('what is left out is named', () => {
  expect(readParticles('x,y,vx,speed y\n1,2,3,4\n#5,6,7,8\n', { name: 'f' }).assumptions).toEqual(
    expect.arrayContaining([
      'f has columns that are not used: "speed y".',
      'f has no vy, so it is 0.',
      'f has rows that start with #, which are left out: see line 3.',
    ]),
  );
});

test('motion that discs cannot have raises a warning, unless it is 0', () => {
  expect(codesIn('x,y,omegax,vz\n1,2,0,0\n')).toEqual([]);
  expect(codesIn('x,y,omega (rpm)\n1,2,3\n')).toEqual(['spins-ignored']);
  expect(codesIn('x,y,omegax,vz\n1,2,3,4\n')).toEqual(['spins-ignored', 'z-velocity-ignored']);
});

describe('a table with frames', () => {
  test('may be sorted by disc', () => {
    const tracks = 'particle,frame,x,y\n0,5,1,1\n0,6,2,1\n1,5,7,1\n1,6,8,1\n';
    expect(discsIn(tracks, { frame: 1 })).toMatchObject({ id: [0, 1], x: [2, 8] });
  });

  test('may repeat its header', () => {
    expect(discsIn('step,x,y\n0,1,2\nstep,x,y\n10,3,4\n', { frame: 1 }).x).toEqual([3]);
  });

  test('warns of a frame that has lost discs', () => {
    const cut = 'step,x,y\n0,1,2\n0,3,4\n10,1,2\n';
    expect([codesIn(cut), codesIn(cut, { frame: 1 })]).toEqual([[], ['cut-short']]);
  });
});

test('positions that the default radius would swallow are named, unless a radius is given', () => {
  const nanometres = 'x,y\n1e-9,1e-9\n5e-9,5e-9\n9e-9,2e-9\n';
  expect(codesIn(nanometres)).toEqual(['radius-too-large']);
  expect(codesIn(nanometres, { radius: 1e-9 })).toEqual([]);
  expect(codesIn('x,y\n0,0\n1,0\n0.5,0.87\n')).toEqual([]);
});

test('a colour is no comment, and a table of nothing but comments says so', () => {
  expect(discsIn('color,x,y\n#ff0000,1,1\nblue,3,3\n#00FF00,5,5\n').x).toEqual([1, 3, 5]);
  expect(discsIn(',x,y\n#123456,1,1\n2,3,3\n').x).toEqual([3]);
  expect(refusal('id,x,y\n#1,1,1\n#2,3,3\n')).toContain('line 2: every row starts with #');
});
