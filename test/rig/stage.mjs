// Runs inside a network namespace of its own: serves the scripted model on loopback, then runs the client against it.
import { execFileSync, spawn } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { APIS } from './apis.mjs';

const { command, env, cwd, port, log, turns, subagents } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const queues = { main: turns, ...subagents };

/** Titles, suggestions and summaries must not use up a scripted turn. */
function threadOf(body, messages) {
  const asked = JSON.stringify(messages.findLast(({ role }) => role === 'user'));
  const hasTools = (body.tools ?? messages[0].tools)?.length > 0;
  if (!hasTools || /SUGGESTION MODE|create a detailed summary/.test(asked)) return 'side';
  return Object.keys(subagents).find((key) => JSON.stringify(messages[0]).includes(key)) ?? 'main';
}

async function serve(request, response) {
  const api = APIS.find(({ serves }) => serves(request.url.split('?')[0]));
  if (!api || request.method !== 'POST') return response.writeHead(404).end('{}');
  const body = JSON.parse(await text(request));
  const thread = threadOf(body, api.messages(body));
  appendFileSync(log, `${JSON.stringify({ thread, body })}\n`);
  const turn = queues[thread]?.shift() ?? { text: 'done' };
  await delay(turn.delayMs ?? 0);
  const frame = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  return response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(api.answer(turn, body).map(frame).join(''));
}

execFileSync('ip', ['link', 'set', 'lo', 'up']);
createServer(serve).listen(port, '127.0.0.1', () => {
  const client = spawn(command[0], command.slice(1), { cwd, env, stdio: 'inherit' });
  client.on('exit', (code) => process.exit(code ?? 1));
  for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => client.kill('SIGKILL'));
});
