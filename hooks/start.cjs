// The plugin's hook at the start of a session or a turn. A plugin that came from git has no bundle yet, and Claude
// Code does not install the tools that build it.
const { existsSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');

function builds() {
  const { spawnSync } = require('node:child_process');
  return spawnSync(process.execPath, ['scripts/prepare.mjs'], { cwd: root }).status === 0;
}

if (existsSync(join(root, 'dist/hook.cjs')) || builds()) require('../bin/vigia.cjs');
else console.log('{"systemMessage":"[vigia] The plugin is not built, and watches nothing: run npm ci in its folder."}');
