/** Each client sets one of these for the commands that its agent runs. */
const MARKERS = [
  'CLAUDECODE',
  'CODEX_THREAD_ID',
  'CODEX_SANDBOX',
  'GEMINI_CLI',
  'COPILOT_CLI',
  'CURSOR_AGENT',
  'OPENCODE',
];

export function isAgentShell(): boolean {
  return MARKERS.some((name) => process.env[name]);
}
