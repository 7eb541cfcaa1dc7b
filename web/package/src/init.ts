import { object, only } from './wasm/check.js';
import { TraceurError, unknown, wrong } from './wasm/error.js';
import { PARTS, PART_NAMES, type WasmPart } from './wasm/parts.js';
import { c, instance, textAt, use } from './wasm/runtime.js';
import { checksum, labelOf, unpack } from './wasm/unpack.js';

/** An address, or what is at one. */
export type WasmSource = string | URL | Response | ArrayBuffer | Uint8Array | (WebAssembly.Module & object);

type Given = WasmSource | Promise<WasmSource>;

export interface InitOptions {
  /** The parts to load beside the core: their names, or by name, files such as `traceur/figure.wasm`. */
  parts?: readonly WasmPart[] | Partial<Record<WasmPart, Given>>;
  /** `traceur/core.wasm`, for a bundler that does not bring it along. */
  wasm?: Given;
}

type Name = 'core' | WasmPart;
type Sources = Map<Name, Given | undefined>;

interface Node {
  getBuiltinModule?: (name: string) => { readFile(path: URL | string): Promise<Uint8Array> };
}

async function compile(source: unknown, option: string): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || source instanceof Uint8Array) return WebAssembly.compile(source as BufferSource);
  if (typeof source === 'string' || source instanceof URL) {
    // Asked for in this way, so that a bundler sees no import of Node's.
    const files = (globalThis as { process?: Node }).process?.getBuiltinModule?.('node:fs/promises');
    const isFile = files !== undefined && !/^(https?|data|blob):/.test(String(source));
    if (!isFile) return compile(await fetch(source), option);
    return compile(await files.readFile(String(source).startsWith('file:') ? new URL(source) : source), option);
  }
  if (!(source instanceof Response)) throw wrong(option, source, 'an address, a Response, bytes or a module');
  if (!source.ok) throw new Error(`the server answered ${String(source.status)}`);
  const canStream = source.headers.get('content-type') === 'application/wasm';
  return canStream ? WebAssembly.compileStreaming(source) : compile(await source.arrayBuffer(), option);
}

/** Kept, so that a start after a trap fetches nothing. */
const compiled = new Map<Name, { module: WebAssembly.Module; build: string }>();

async function open(name: Name, given: Given | undefined): Promise<{ module: WebAssembly.Module; build: string }> {
  // Bundlers find a file only by a whole expression like this.
  const source = (await Promise.resolve(given)) ?? (name === 'core' ? new URL('./core.wasm', import.meta.url) : PARTS[name].address());
  try {
    const file = await compile(source, name === 'core' ? 'wasm' : `parts.${name}`);
    const label = labelOf(file);
    if (label?.name !== name) throw new Error(label === undefined ? "it is not Traceur's" : `it is ${label.name}.wasm`);
    const code = unpack(file, label);
    if (checksum(code) !== label.sum) throw new Error('it is damaged');
    return { module: await WebAssembly.compile(code), build: label.build };
  } catch (cause) {
    if (cause instanceof TraceurError) throw cause;
    const from = typeof source === 'string' || source instanceof URL ? ` from ${String(source)}` : '';
    const option = name === 'core' ? 'wasm' : `parts: { ${name} }`;
    const advice = given === undefined ? `. If a bundler has left the file behind, give its address to \`init({ ${option} })\`` : '';
    throw new TraceurError('bad_file', `Traceur's ${name}.wasm did not load${from}: ${String(cause)}${advice}`, { cause });
  }
}

/** Fetches those that are new side by side, and keeps all of them or none. */
async function fetchAll(sources: Sources): Promise<void> {
  const names = [...sources.keys()].filter(it => !compiled.has(it));
  const opened = new Map(await Promise.all(names.map(async it => [it, await open(it, sources.get(it))] as const)));
  const core = compiled.get('core') ?? opened.get('core');
  for (const [name, { build }] of opened) {
    if (build !== core?.build) throw new TraceurError('bad_file', `${name}.wasm and core.wasm are from different builds of Traceur: a cache may have kept an old one`);
  }
  for (const [name, it] of opened) compiled.set(name, it);
}

async function load(sources: Sources): Promise<void> {
  await fetchAll(sources);
  for (;;) {
    const beneath = instance;
    const name = (['core', ...PART_NAMES] as const).find(it => compiled.has(it) && !beneath?.modules.has(it));
    const next = name && compiled.get(name);
    if (name === undefined || next === undefined) return;
    const made = await WebAssembly.instantiate(next.module, { '': beneath?.exports ?? {} });
    // A game that is running may have trapped meanwhile.
    if (instance === beneath) use(name, made);
  }
}

function sourcesOf({ wasm, parts = [] }: InitOptions): Sources {
  const names = typeof parts === 'object' && Symbol.iterator in Object(parts) ? Array.from(parts as Iterable<unknown>) : undefined;
  if (typeof parts !== 'object') throw wrong('parts', parts, 'a list of names, or an object of files');
  const asked = names?.map(it => [it, undefined]) ?? Object.entries(object(parts, 'parts'));
  const sources: Sources = new Map([['core', wasm]]);
  for (const [name, source] of asked as [WasmPart, Given | undefined][]) {
    if (!PART_NAMES.includes(name)) throw unknown('part', name, PART_NAMES);
    for (const it of PARTS[name].needs) sources.set(it, sources.get(it));
    sources.set(name, source);
  }
  return sources;
}

let last: Promise<unknown> = Promise.resolve();

/** Loads Traceur, once in each page or worker. A later call adds parts, and the game may run meanwhile. After a trap, it starts afresh with all that it had. */
export async function init(options: InitOptions = {}): Promise<void> {
  const sources = sourcesOf(only(options, ['parts', 'wasm']));
  const loaded = last.then(() => load(sources));
  last = loaded.catch(() => undefined);
  await loaded;
}

/** The release of the WebAssembly that is loaded. */
export function version(): string {
  return textAt(c.traceur_version());
}
