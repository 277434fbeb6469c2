import type { Layout } from '../outline.ts';
import { RAW_STRING } from './syntax.ts';

const CLASS = /^(?:[a-z]+ )*class (\w+)/;
/** A type and a name, followed by parameters or a value. */
const MEMBER = /^(?:\[\w+\] )?[^=(]*[\w>\]?] (\w+)(?:<[\w, ]+>)?(?:\(| =)/;
/** Set-up runs for every test without being named by any. */
const LIFECYCLE = /SetUp|TearDown|Initialize|Cleanup|Dispose/;

export const layout: Layout = {
  prose: new RegExp(`//.*|/\\*[^]*?(?:\\*/|$)|${RAW_STRING.source}|@\\$?"(?:[^"]|"")*"?|#(?:end)?region.*`),
  annotation: '[',
  unitOf(line, annotations, group) {
    if (line.startsWith('namespace ')) return line.includes(';') ? undefined : { isGroup: true };
    const type = line.includes('class ') ? CLASS.exec(line)?.[1] : undefined;
    if (type) return { name: type, isGroup: true };
    const name = group?.name && !LIFECYCLE.test(annotations + line) ? MEMBER.exec(line)?.[1] : undefined;
    return name && name !== group?.name ? { name } : undefined;
  },
};
