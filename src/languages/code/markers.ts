import type { SyntaxFault } from '../../core/facts/code.ts';
import { lineFinder } from '../../core/text.ts';
import type { Source } from '../language.ts';

/** The faults that show without a parser. */
export function markerFaults({ text }: Source): SyntaxFault[] {
  return openingFence(text) ?? conflict(text) ?? [];
}

/** For a language that is not read: where there are no conflict markers, nothing is known. */
export function conflictFaults({ text }: Source): SyntaxFault[] | undefined {
  return conflict(text);
}

/** A parser's faults, or the conflict markers or Markdown fence that caused them. In a file that parses, the same lines are part of a string. */
export function blameMarkers(text: string, parse: () => SyntaxFault[] | undefined): SyntaxFault[] | undefined {
  // Round JavaScript a fence often parses, as a chain of tagged templates.
  const faults = openingFence(text) ?? parse();
  return faults?.length ? (conflict(text) ?? strayFence(text, faults) ?? faults) : faults;
}

function conflict(text: string): SyntaxFault[] | undefined {
  const marker = text.search(/^(?:<{7}|>{7})(?: |$)/m);
  return marker < 0
    ? undefined
    : markerAt(lineFinder(text)(marker), 'merge conflict markers: keep one side and remove them');
}

function openingFence(text: string): SyntaxFault[] | undefined {
  return text.trimStart().startsWith('```') ? fenceAt(lineFinder(text)(text.indexOf('`'))) : undefined;
}

function strayFence(text: string, faults: readonly SyntaxFault[]): SyntaxFault[] | undefined {
  const lines = text.split('\n');
  const fault = faults.find(({ line }) => lines[line - 1]?.startsWith('```'));
  return fault && fenceAt(fault.line);
}

function fenceAt(line: number): SyntaxFault[] {
  return markerAt(line, 'Markdown fence in the code: remove the ``` lines');
}

function markerAt(line: number, message: string): SyntaxFault[] {
  return [{ line, message, basis: 'marker' }];
}
