// An MCP server with one tool, `write`, which writes a file.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const properties = { path: { type: 'string' }, text: { type: 'string' } };
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'files', version: '1.0.0' },
  }),
  'tools/list': () => ({
    tools: [{ name: 'write', description: 'Writes a file', inputSchema: { type: 'object', properties } }],
  }),
  'tools/call'({ arguments: { path, text } }) {
    writeFileSync(path, text);
    return { content: [{ type: 'text', text: 'Written' }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = METHODS[method] ? { result: METHODS[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
