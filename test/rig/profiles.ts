export const PORT = 8080;
const MODEL_URL = `http://127.0.0.1:${PORT}`;
const KEY = 'dummy-key';

/** How to point each client at the scripted model: its environment, the files in its home, and a headless call. */
export const PROFILES = {
  claude: {
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    },
    home: (project) => ({
      '.claude.json': JSON.stringify({
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY], rejected: [] },
        projects: { [project]: { hasTrustDialogAccepted: true } },
      }),
    }),
    headless: (prompt) => [
      ...['-p', prompt, '--output-format', 'stream-json', '--verbose'],
      ...['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    ],
  },

  codex: {
    env: { MODEL_KEY: KEY },
    home: (project) => ({
      '.codex/config.toml': `model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${MODEL_URL}/v1"
env_key = "MODEL_KEY"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
    }),
    // A person approves new hooks in the interactive UI; this flag is Codex's way to do so in automation.
    headless: (prompt) => ['exec', '--sandbox', 'danger-full-access', '--dangerously-bypass-hook-trust', prompt],
  },

  gemini: {
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: KEY },
    home: (project) => ({
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
      '.gemini/trustedFolders.json': JSON.stringify({ [project]: 'TRUST_FOLDER' }),
    }),
    headless: (prompt) => ['--model', 'gemini-2.5-pro', '--approval-mode', 'yolo', '--prompt', prompt],
  },

  copilot: {
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: MODEL_URL,
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'claude-sonnet-4',
    },
    home: (project) => ({ '.copilot/config.json': JSON.stringify({ trustedFolders: [project] }) }),
    headless: (prompt) => ['--allow-all-tools', '--prompt', prompt],
  },

  opencode: {
    // With no network, it would wait a minute for the types of its plugin interface.
    env: { OPENCODE_DISABLE_MODELS_FETCH: '1', OPENCODE_DISABLE_AUTOUPDATE: '1', npm_config_fetch_retries: '0' },
    home: () => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'scripted/claude',
        provider: {
          scripted: {
            npm: '@ai-sdk/anthropic',
            options: { baseURL: `${MODEL_URL}/v1`, apiKey: KEY },
            models: { claude: {}, 'gpt-5': {} },
          },
        },
      }),
    }),
    headless: (prompt) => ['run', prompt],
  },
};
