// Files that are opened by mistake, known by their first bytes.
import type { Report } from './report.js';

const MEASURE = 'measure its discs first, with ImageJ or trackpy for example, and open that table';
const UNPACK = 'unpack it first';
const EXPORT = 'export its discs as text, in a table or XYZ';
const SPREADSHEET = 'a spreadsheet: save it as "CSV UTF-8"';

/** The patterns see the bytes as UTF-8, in which a byte that is no character has become U+FFFD. */
const KINDS: [RegExp, string][] = [
  [/^.PNG\r?\n/, `a PNG image: ${MEASURE}`],
  [/^\ufffd{3}[^]{0,4}(JFIF|Exif)/, `a JPEG image: ${MEASURE}`],
  [/^GIF8[79]a/, `a GIF image: ${MEASURE}`],
  [/^(II\*\0|MM\0\*)/, `a TIFF image: ${MEASURE}`],
  [/^RIFF[^]{1,4}WEBP/, `a WebP image: ${MEASURE}`],
  [/^%PDF-/, 'a PDF document: copy its table into a text file'],
  [
    /^(PK\p{Cc}{2}[^]*(word\/|opendocument\.text)|\{\\rtf)/u,
    'the document of a word processor: copy its table into a text file',
  ],
  [/^PK\p{Cc}{2}[^]*(xl\/|opendocument\.spreadsheet)/u, SPREADSHEET],
  [/^(PK\p{Cc}{2}[^]*\.npy|.NUMPY)/u, `a NumPy array: ${EXPORT}`],
  [/^PK\p{Cc}{2}/u, `a ZIP archive: ${UNPACK}`],
  [/^(\p{Cc}\ufffd\p{Cc}|BZh\d1AY|.7zXZ|\(\ufffd\/\ufffd)/u, `compressed: ${UNPACK}`],
  [/^(\ufffde){4}/, 'a GSD file: open it with readGsd from jostle2d/gsd'],
  [/^.HDF\r\n/, `an HDF5 file: ${EXPORT}`],
  [/^\s*<(\?xml|!doctype|html|svg)/i, `HTML, SVG or XML: ${EXPORT}`],
  [
    /^(\ufffd\ufffd)?((.\0){4}|(\0.){4})/s,
    'not UTF-8 text: it is UTF-16, so save it as UTF-8, which Excel calls "CSV UTF-8"',
  ],
];

/** Enough for the names of the first few parts of a ZIP archive. */
const OPENING = 20_000;

export function refuseOtherKinds(text: string, report: Report): void {
  const opening = text.slice(0, OPENING);
  const isBinary = text.includes('\0') || /^PK\p{Cc}{2}/u.test(opening);
  const kind =
    isBinary && /\.(xls[xmb]?|ods|numbers)$/i.test(report.name)
      ? SPREADSHEET
      : KINDS.find(([pattern]) => pattern.test(opening))?.[1];
  if (kind) throw report.fault(`is ${kind}`);
  if (isBinary)
    throw report.fault('is not text, as it has zero bytes: it is damaged, or of a kind that cannot be read');
}
