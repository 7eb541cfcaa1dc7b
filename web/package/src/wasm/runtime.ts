// The one instance of the WebAssembly core and its parts, behind calls that throw.

import { type Exports, Status } from '../abi.js';
import { type ErrorCode, TraceurError } from './error.js';
import { PARTS, type WasmPart, partOf } from './parts.js';

interface Allocator {
  memory: WebAssembly.Memory;
  traceur_alloc: (bytes: number) => number;
  traceur_dealloc: (first: number, bytes: number) => void;
}

interface Panicking {
  memory: WebAssembly.Memory;
  traceur_panic_message: () => number;
}

/** As many arguments as the longest call has. Spreading them would make an array each time. */
type Call = (a: unknown, b: unknown, c: unknown, d: unknown, e: unknown, f: unknown, g: unknown) => number;

/** These give no status. */
const PLAIN = new Set(['traceur_alloc', 'traceur_dealloc', 'traceur_error_message', 'traceur_version']);

export type Calls = Exports & Omit<Allocator, 'memory'>;

function refusing(error: (name: string) => TraceurError): Calls {
  return new Proxy({} as Calls, {
    get(_, name) {
      throw error(String(name));
    },
  });
}

export function notLoaded(): TraceurError {
  return new TraceurError('not_loaded', 'Traceur is not loaded: `await init()` first');
}

/** A call gives a status only if a list was too short. Any other failure is thrown. */
export let c = refusing(notLoaded);
/** Stands for the instance that is in use. Objects of any other are dead. */
export let instance: { readonly modules: Set<string>; readonly exports: WebAssembly.Exports } | undefined;

// Growth replaces these, so none may be kept across a call.
export let u8 = new Uint8Array(0);
export let i32 = new Int32Array(0);
export let u64 = new BigUint64Array(0);
export let f64 = new Float64Array(0);

let lastId: bigint | undefined;
let lastKey: unknown;
const decoder = new TextDecoder();

/** The library knows a key only by its hash, so this lets the next error say what the game called it. */
export function speakOf(id: bigint, key: unknown): void {
  lastId = id;
  lastKey = key;
}

export function textAt(pointer: number): string {
  const first = pointer >>> 0;
  return decoder.decode(u8.subarray(first, u8.indexOf(0, first)));
}

function view({ buffer }: WebAssembly.Memory): void {
  u8 = new Uint8Array(buffer);
  i32 = new Int32Array(buffer);
  u64 = new BigUint64Array(buffer);
  f64 = new Float64Array(buffer);
}

function failure(status: number): TraceurError {
  const code = Object.entries(Status).find(it => it[1] === status)?.[0] as ErrorCode;
  const message = textAt(c.traceur_error_message());
  return new TraceurError(code, typeof lastKey === 'string' ? message.split(String(lastId)).join(`"${lastKey}"`) : message);
}

/** What a panic has said, if that is what stopped it. */
function panicOf(): string | undefined {
  if (instance === undefined) return undefined;
  const { memory, traceur_panic_message } = instance.exports as unknown as Panicking;
  view(memory);
  const words = traceur_panic_message();
  return words === 0 ? undefined : `from a bug: ${textAt(words)}`;
}

/** A trap unwinds nothing, so it leaves the stack, the allocator and the locks in any state. */
function trapped(name: string, cause: unknown): TraceurError {
  const why = panicOf() ?? 'from a bug or for lack of memory';
  const message = `Traceur has stopped in ${name}, ${why}. All its objects are lost: \`await init()\` and make new ones`;
  instance = undefined;
  c = refusing(() => new TraceurError('trap', message, { cause }));
  return new TraceurError('trap', message, { cause });
}

function guarded(name: string, call: Call, memory: WebAssembly.Memory): Call {
  const hasStatus = !PLAIN.has(name);
  return (first, second, third, fourth, fifth, sixth, seventh) => {
    let result;
    try {
      result = call(first, second, third, fourth, fifth, sixth, seventh);
    } catch (cause) {
      throw trapped(name, cause);
    }
    if (u8.length === 0) view(memory);
    if (hasStatus && result !== Status.ok && result !== Status.too_small) throw failure(result);
    return result;
  };
}

/** The error for a call of a part that is not loaded. */
function lacking(part: WasmPart): TraceurError {
  return new TraceurError('not_loaded', `${PARTS[part].what} needs a part that is not loaded: \`await init({ parts: ['${part}'] })\` first`);
}

/** For what would otherwise find that out late, or only with some data. */
export function need(part: WasmPart): void {
  if (instance?.modules.has(part) === false) throw lacking(part);
}

const missing = refusing(name => {
  const part = partOf(name);
  return part === undefined ? new TraceurError('bad_file', `Traceur's WebAssembly has no ${name}`) : lacking(part);
});

/** Starts afresh with a core, or adds a part to that. */
export function use(name: string, { exports }: WebAssembly.Instance): void {
  const earlier = instance && c;
  if (instance === undefined) (exports.traceur_start as () => void)();
  instance ??= { modules: new Set(), exports: {} };
  instance.modules.add(name);
  const { memory } = Object.assign(instance.exports, exports) as unknown as Allocator;
  const calls = Object.entries(exports).filter(([call]) => call.startsWith('traceur_'));
  const own = { ...earlier, ...Object.fromEntries(calls.map(([call, run]) => [call, guarded(call, run as Call, memory)])) };
  c = Object.setPrototypeOf(own, missing) as Calls;
  view(memory);
}
