#!/usr/bin/env node
// Picks the smallest bundle that serves the command.
const command = process.argv[2];
if (command !== 'hook' || process.env.VIGIA_OFF !== '1') {
  require(`../dist/${command === 'hook' || command === 'statusline' ? command : 'cli'}.cjs`);
}
