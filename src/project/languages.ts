import { descriptorOf } from '../languages/index.ts';
import type { FileType, Language } from '../languages/language.ts';

/** Keeps what was loaded for the files in hand, so that checks can read other files of their languages without waiting. */
export function loadedLanguages<T extends { language: Language }>(load: (type: FileType) => Promise<T>) {
  const loaded = new Map<FileType, T>();
  const byFamily = new Map<string, T>();
  return {
    async load(path: string): Promise<void> {
      const descriptor = descriptorOf(path);
      if (!descriptor || loaded.has(descriptor)) return;
      const value = await load(descriptor);
      loaded.set(descriptor, value);
      byFamily.set(descriptor.family, value);
    },
    /** Another dialect of its family reads most of a file whose own is not loaded. */
    of(path: string): T | undefined {
      const descriptor = descriptorOf(path);
      return descriptor && (loaded.get(descriptor) ?? byFamily.get(descriptor.family));
    },
  };
}
