import { MAX_MESSAGE } from '../core/check.ts';
import { redact } from '../core/secrets.ts';
import { clip, oneLine } from '../core/text.ts';

/** Keeps text from a user's file from being read as markup: clients wrap hook output in tags. */
export function inert(text: string): string {
  if (!text.includes('<')) return oneLine(text);
  return oneLine(text).replace(/<(?=\s*\/|\s*\w+[-_:]|\s*(?:system|user|human|assistant)\b|[!?|])/gi, '‹');
}

export function safeMessage(text: string): string {
  return clip(inert(redact(text)), MAX_MESSAGE);
}
