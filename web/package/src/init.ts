import { flag, only } from './wasm/check.js';
import { TraceurError, wrong } from './wasm/error.js';
import { c, instance, textAt, use } from './wasm/runtime.js';

/** An address, or what is at one. */
export type WasmSource = string | URL | Response | ArrayBuffer | Uint8Array | WebAssembly.Module;

export interface InitOptions {
  /** Loads the larger build, which has all that the core leaves out. */
  full?: boolean;
  /** `traceur/core.wasm` or `traceur/full.wasm`, for a bundler that does not bring them along. */
  wasm?: WasmSource | Promise<WasmSource>;
}

interface Node {
  getBuiltinModule?: (name: string) => { readFile(path: URL | string): Promise<Uint8Array> };
}

async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || source instanceof Uint8Array) return WebAssembly.compile(source as BufferSource);
  if (typeof source === 'string' || source instanceof URL) {
    // Asked for in this way, so that a bundler sees no import of Node's.
    const files = (globalThis as { process?: Node }).process?.getBuiltinModule?.('node:fs/promises');
    const isFile = files !== undefined && !/^(https?|data|blob):/.test(String(source));
    if (!isFile) return compile(await fetch(source));
    return compile(await files.readFile(String(source).startsWith('file:') ? new URL(source) : source));
  }
  if (!(source instanceof Response)) throw wrong('wasm', source, 'an address, a Response, bytes or a module');
  if (!source.ok) throw new Error(`the server answered ${String(source.status)}`);
  const canStream = source.headers.get('content-type') === 'application/wasm';
  return canStream ? WebAssembly.compileStreaming(source) : compile(await source.arrayBuffer());
}

async function load({ full, wasm }: InitOptions): Promise<void> {
  // Bundlers find a file only by a whole expression like these.
  const source = (await Promise.resolve(wasm)) ?? (full ? new URL('./full.wasm', import.meta.url) : new URL('./core.wasm', import.meta.url));
  try {
    use(await WebAssembly.instantiate(await compile(source)));
  } catch (cause) {
    if (cause instanceof TraceurError) throw cause;
    const from = typeof source === 'string' || source instanceof URL ? ` from ${String(source)}` : '';
    const advice = 'If a bundler has left the file behind, give its address to `init({ wasm })`';
    throw new TraceurError('bad_file', `Traceur's WebAssembly did not load${from}: ${String(cause)}. ${advice}`, { cause });
  }
}

let loading: Promise<void> | undefined;

/** Loads Traceur, once in each page or worker. After a trap, it loads it afresh. */
export async function init(options: InitOptions = {}): Promise<void> {
  const isFull = flag(only(options, ['full', 'wasm']).full ?? false, 'full');
  if (instance === undefined) await (loading ??= load(options).finally(() => (loading = undefined)));
  if (isFull && !instance?.hasLevels) {
    throw new TraceurError('not_in_core', 'the core is what has been loaded: ask for `full` in the first `init`, with `full.wasm` as any `wasm`');
  }
}

/** The release of the WebAssembly that is loaded. */
export function version(): string {
  return textAt(c.traceur_version());
}
