import { Undecidable } from '../../core/errors.ts';
import type { SyntaxFault } from '../../core/facts/code.ts';
import { blameMarkers } from '../code/markers.ts';
import type { Source } from '../language.ts';

/** The first error in a text, if it has one. */
export type FindError = (source: Source) => { line: number; message: string } | undefined;

/** The parsers of these formats cannot be stopped once they have begun. */
const MAX_LENGTH = 200_000;

/** A tag of Go's templates, Jinja or ERB. GitHub's `${{ … }}` is an ordinary string. */
const TAG = /(?<!\$)\{\{|\{%|<%/;
/** A tag where a line or a value starts, which the parser has to make sense of. */
const BARE_TAG = /(?:^|[:=-] )[ \t]*(?:\{\{|\{%|<%)/m;

/** Makes the extractor of syntax faults for a data format. It says nothing about a template. */
export function dataFaults(findError: FindError): (source: Source) => SyntaxFault[] | undefined {
  return (source) =>
    blameMarkers(source.text, () => {
      const { text } = source;
      if (text.length > MAX_LENGTH) throw new Undecidable('too large to parse in time');
      const error = findError(source);
      if (!error) return [];
      const lines = text.trimEnd().split('\n');
      const line = Math.min(error.line, lines.length);
      const isTemplate = BARE_TAG.test(text) || TAG.test(lines[line - 1] ?? '');
      return isTemplate ? undefined : [{ line, message: error.message.split('\n', 1).join(), basis: 'data' }];
    });
}
