# Sourced before the hook at the start of a session or a turn. A plugin that came from git has its packages, which
# Claude Code installs, but no bundle yet.
if [ ! -f "$CLAUDE_PLUGIN_ROOT/dist/hook.cjs" ] && ! (cd "$CLAUDE_PLUGIN_ROOT" && node --import tsx scripts/build.ts) >&2; then
  echo '{"systemMessage":"[vigia] The plugin is not built, and watches nothing: run npm ci in its folder."}'
  exit 0
fi
