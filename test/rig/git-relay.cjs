// Lends this machine's git to a Node under Wine, through files in a folder. It has three roles: preloaded into that
// Node it redirects `spawnSync('git')`, `ask` stands in for the git process there, and `serve` runs the real one here.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { join } = require('node:path');

const POLL_MS = 5;
/** Wine keeps drive C inside its prefix. */
const DRIVE_C = `${process.env.WINEPREFIX}/drive_c`;

const unixPath = (text) =>
  text.replace(
    /\b([CZ]):([\\/].*)/i,
    (_, drive, rest) => (/c/i.test(drive) ? DRIVE_C : '') + rest.replaceAll('\\', '/'),
  );

function post(path, message) {
  fs.writeFileSync(`${path}.draft`, JSON.stringify(message));
  fs.renameSync(`${path}.draft`, path);
}

function redirect() {
  const { spawnSync } = childProcess;
  const { GIT_RELAY, WINEPREFIX } = process.env;
  childProcess.spawnSync = (program, args, options) => {
    if (program !== 'git') return spawnSync(program, args, options);
    const env = { ...options.env, WINEPREFIX, NODE_OPTIONS: '' };
    return spawnSync(process.execPath, [__filename, 'ask', GIT_RELAY, ...args], { ...options, env });
  };
}

function ask(mailbox, args) {
  const name = join(mailbox, String(process.hrtime.bigint()));
  const input = args.some((arg) => /^--(stdin|batch)/.test(arg)) ? fs.readFileSync(0, 'base64') : '';
  const variables = Object.entries(process.env).filter(([key]) => key.startsWith('GIT_'));
  const env = Object.fromEntries(variables.map(([key, value]) => [key, unixPath(value)]));
  post(`${name}.call`, { args: args.map(unixPath), cwd: unixPath(process.cwd()), env, input });
  const timer = setInterval(() => {
    if (!fs.existsSync(`${name}.answer`)) return;
    clearInterval(timer);
    const { status, stdout, stderr } = JSON.parse(fs.readFileSync(`${name}.answer`, 'utf8'));
    process.stdout.write(Buffer.from(stdout, 'base64'));
    process.stderr.write(stderr);
    process.exitCode = status;
  }, POLL_MS);
}

function serve(mailbox) {
  setInterval(() => {
    for (const file of fs.readdirSync(mailbox).filter((name) => name.endsWith('.call'))) {
      const path = join(mailbox, file);
      const { args, cwd, env, input } = JSON.parse(fs.readFileSync(path, 'utf8'));
      fs.rmSync(path);
      const options = { cwd, env: { ...process.env, ...env }, input: Buffer.from(input, 'base64') };
      const { status, stdout, stderr } = childProcess.spawnSync('git', args, options);
      post(path.replace(/call$/, 'answer'), { status, stdout: stdout.toString('base64'), stderr: String(stderr) });
    }
  }, POLL_MS);
}

const [role, mailbox, ...args] = process.argv.slice(2);
if (require.main !== module) redirect();
else if (role === 'ask') ask(mailbox, args);
else serve(mailbox);
