// A scene as JSON text. JSON.parse does not always say where text is broken, and hides a repeated key.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { parseScene, type Scene } from '../scene/schema.js';
import { quoted, type Report } from './report.js';

/** Far more than a scene has, and far less than overflows the stack. */
const DEEPEST = 32;

const CAUSES: Record<string, string> = {
  PropertyNameExpected: 'a key in double quotes must come next, and no comma follows the last one',
  ValueExpected: 'a value must come next, and no comma follows the last one',
  ColonExpected: 'a colon is missing after a key',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more text follows the scene',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfComment: 'JSON has no comments',
  UnexpectedEndOfString: 'a quotation mark is not closed',
};

function checkSyntax(text: string, report: Report): void {
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number): void => {
    if (open.push(new Set()) > DEEPEST)
      throw report.faultAt(line + 1, 'the JSON is nested too deeply for a scene');
  };
  const leave = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line) {
        const keys = open.at(-1)!;
        if (keys.has(key)) throw report.faultAt(line + 1, `the key ${quoted(key)} comes twice: keep one`);
        keys.add(key);
      },
      onError(code, offset, length, line) {
        const token = quoted(text.slice(offset, offset + length));
        const cause =
          CAUSES[printParseErrorCode(code)] ??
          'it may hold only keys and text in double quotes, and numbers such as 0.5';
        throw report.faultAt(
          line + 1,
          length
            ? `the JSON is broken at ${token}: ${cause}`
            : 'the JSON is cut short, or lacks a closing bracket',
        );
      },
    },
    { disallowComments: true },
  );
}

/** Also below a comment or the fence of Markdown, so that those are refused as what they are. */
export const isJson = (text: string): boolean =>
  /^(\/\/.*\n|```.*\n|\/\*[^*]*\*\/|\s)*(\{|\[\s*[[{"\]])/.test(text.trimStart().slice(0, 1000));

export function readSceneJson(text: string, report: Report): Scene {
  checkSyntax(text, report);
  return report.naming(() => parseScene(JSON.parse(text)));
}
