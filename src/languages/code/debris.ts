import type { SyntaxFault } from '../../core/facts/code.ts';
import { lineFinder } from '../../core/text.ts';

const CONFLICT = /^(?:<{7}|>{7})(?: |$)/m;
const FENCE = /^```[\w+#-]*[ \t]*$/m;

/** A fence on the first line. Round JavaScript it often parses, as a chain of tagged templates. */
export function openingFence(text: string): SyntaxFault | undefined {
  return text.trimStart().startsWith('```') ? fenceAt(text, text.indexOf('`')) : undefined;
}

export function conflicts({ text }: { text: string }): SyntaxFault[] {
  const marker = text.search(CONFLICT);
  return marker < 0 ? [] : [debris(text, marker, 'merge conflict markers: keep one side and remove them')];
}

/** Names the cause where a rejected file holds debris. In a file that parses, the same lines are part of a string. */
export function explained(text: string, faults: SyntaxFault[]): SyntaxFault[] {
  if (faults.length === 0) return faults;
  const markers = conflicts({ text });
  if (markers.length > 0) return markers;
  const fence = text.search(FENCE);
  const isAtFault = fence >= 0 && faults.some(({ line }) => line === lineFinder(text)(fence));
  return isAtFault ? [fenceAt(text, fence)] : faults;
}

function fenceAt(text: string, offset: number): SyntaxFault {
  return debris(text, offset, 'Markdown fence in the code: remove the ``` lines');
}

function debris(text: string, offset: number, message: string): SyntaxFault {
  return { line: lineFinder(text)(offset), message, basis: 'debris' };
}
