import ansiRegex from 'ansi-regex';
import { createColorPalette, parseAnsiSequences, type Color } from 'ansi-sequence-parser';

/** A stretch of a terminal's output in one style. */
export interface Run {
  readonly text: string;
  readonly color?: string;
  readonly background?: string;
  /** Its decorations, such as `bold`, as class names. */
  readonly classes: string;
}

/** The named colours, each readable on the terminal's dark ground. */
const PALETTE = createColorPalette({
  black: '#9198a1',
  red: '#ff8a80',
  green: '#6fd49b',
  yellow: '#f2c063',
  blue: '#8fb0ff',
  magenta: '#d7a6ff',
  cyan: '#6fd3e0',
  white: '#e8e9ed',
  brightBlack: '#a0a6b3',
  brightRed: '#ffaba3',
  brightGreen: '#96e6b8',
  brightYellow: '#ffd98c',
  brightBlue: '#b3caff',
  brightMagenta: '#e6c7ff',
  brightCyan: '#9ee7f0',
  brightWhite: '#ffffff',
});
const DARK_TEXT = '#111318';

/** Reads output as a terminal would leave it. Escape codes other than styles are dropped. */
export function readAnsi(output: string): Run[] {
  const styled = output
    .replace(ansiRegex(), (code) => (/^.\[[\d;]*m$/.test(code) ? code.replace('[m', '[0m') : ''))
    .split('\n')
    .map(lastDrawing)
    .join('\n');
  return parseAnsiSequences(styled).map(({ value, foreground, background, decorations }) => ({
    text: value.replace(/[^\P{Cc}\n\t]/gu, ''),
    // The named colours are all light, so none of them can be read on another.
    color: background?.type === 'named' ? DARK_TEXT : toCss(foreground),
    background: toCss(background),
    classes: [...decorations].join(' '),
  }));
}

/** A progress bar draws over its line after each carriage return. Its styles carry on. */
function lastDrawing(line: string): string {
  const drawings = line.split('\r').filter(Boolean);
  const last = drawings.pop() ?? '';
  return (drawings.join('').match(ansiRegex()) ?? []).join('') + last;
}

function toCss(color: Color | null): string | undefined {
  return color ? PALETTE.value(color) : undefined;
}
