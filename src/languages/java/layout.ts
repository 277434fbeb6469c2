import type { Layout } from '../outline.ts';

const CLASS = /^(?:[a-z]+ )*class (\w+)/;
/** A type and a name, followed by parameters or a value. */
const MEMBER = /^[^=(]*[\w>\]] (\w+)(?:\(| =)/;

export const layout: Layout = {
  prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""(?:\\[\s\S]|[^\\])*?(?:"""|$)/,
  unitOf(line, annotations, group) {
    const type = line.includes('class ') ? CLASS.exec(line)?.[1] : undefined;
    if (type) return { name: type, isGroup: true };
    // Set-up runs for every test without being named by any.
    const isLifecycle = [
      '@Before',
      '@After',
      '@Rule',
      '@ClassRule',
      '@RegisterExtension',
      ' setUp(',
      ' tearDown(',
    ].some((mark) => (annotations + line).includes(mark));
    const name = group && !isLifecycle && !line.startsWith('/*') ? MEMBER.exec(line)?.[1] : undefined;
    return name && name !== group?.name ? { name, isTest: (annotations + line).includes('@Test') } : undefined;
  },
};
