import type { Change, Version } from '../../core/check.ts';
import { baseName } from '../../core/text.ts';

const BUILD_CODE = /\.(?:kts?|gradle|groovy)$/;
const SETTINGS = /\.(?:json|toml|config)$|^Pipfile$/;
/** These also list what the project never chose. */
const LOCK_FILE = /\b(?:lock|shrinkwrap)\b/;
/** After a name: `": "1.0"`, `= { version = "^1"` or `" version="1.0"`. */
const VERSION = /["']?\s*(?:[:=]|version=)\s*(?:\{[^{}]*?\bversion"?\s*[:=]\s*)?["'][\d^~<>=*[]/;

/** Whether the change took a package's declaration out of a place where no manifest's reader sees it. */
export function leftOtherNotation(name: string, change: Change): boolean {
  return change.others().some(({ before, after }) => {
    change.tick();
    if (before.role === 'fixture' || !before.text.includes(name)) return false;
    const declaration = declarationIn(before, name);
    return declaration?.test(before.text) && !declaration.test(after.text);
  });
}

/** A mere mention is none: it takes Maven coordinates, or a name with a version. */
function declarationIn({ path, facts }: Version, name: string): RegExp | undefined {
  const file = baseName(path);
  const escaped = name.replace(/\W/g, '\\$&');
  if (BUILD_CODE.test(file) && name.includes(':')) return new RegExp(`["']${escaped}[:"']`);
  const isUnreadManifest = SETTINGS.test(file) && !LOCK_FILE.test(file) && !facts.dependencies;
  return isUnreadManifest ? new RegExp(`(?:^|["'])${escaped}${VERSION.source}`, 'm') : undefined;
}
