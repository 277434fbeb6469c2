import { oneOf } from '../../core/words.ts';

const OF_THE_LANGUAGE = `AggregateError Array ArrayBuffer BigInt Boolean DataView Date Error FinalizationRegistry Function Intl
  Iterator JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp Set SharedArrayBuffer String Symbol
  SyntaxError TypeError Uint8Array WeakMap WeakRef WeakSet decodeURI decodeURIComponent encodeURI encodeURIComponent escape
  globalThis isFinite isNaN parseFloat parseInt undefined unescape`;

const OF_RUNTIMES = `AbortController AbortSignal Blob BroadcastChannel Buffer CloseEvent CompressionStream CryptoKey CustomEvent
  DOMException DecompressionStream Event EventSource EventTarget File FormData Headers MessageChannel MessageEvent
  MessagePort PerformanceObserver ReadableStream Request Response TextDecoder TextDecoderStream TextEncoder
  TextEncoderStream TransformStream URL URLSearchParams WebAssembly WebSocket WritableStream __dirname __filename atob btoa
  clearImmediate clearInterval clearTimeout console crypto document fetch global location name navigator performance process
  queueMicrotask require self setImmediate setInterval setTimeout structuredClone window`;

const OF_RUNNERS = 'afterAll afterEach beforeAll beforeEach describe expect expectTypeOf it jest test vi';

/** Names that a file may define or import for itself, and can do without. */
export const GLOBALS = oneOf(`${OF_THE_LANGUAGE} ${OF_RUNTIMES} ${OF_RUNNERS}`);
