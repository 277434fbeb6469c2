import { parseXml, XmlError } from '@rgrove/parse-xml';
import { dataFaults } from './faults.ts';

export const syntaxFaults = dataFaults(({ text }) => {
  try {
    // An entity may be defined in a DTD, which is not read.
    parseXml(text, { ignoreUndefinedEntities: true });
    return undefined;
  } catch (error) {
    if (!(error instanceof XmlError)) throw error;
    return { line: error.line, message: error.message.replace(/ \(line \d+, column \d+\)/, '') };
  }
});
