// The one instance of the WebAssembly module, behind calls that throw.

import { type Exports, Status } from '../abi.js';
import { type ErrorCode, TraceurError } from './error.js';

interface Allocator {
  memory: WebAssembly.Memory;
  traceur_alloc: (bytes: number) => number;
  traceur_dealloc: (first: number, bytes: number) => void;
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
export let instance: { readonly hasLevels: boolean } | undefined;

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

/** A trap unwinds nothing, so it leaves the stack, the allocator and the locks in any state. */
function trapped(name: string, cause: unknown): TraceurError {
  const message = `Traceur has stopped in ${name}, from a bug or for lack of memory. All its objects are lost: \`await init()\` and make new ones`;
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

export function use({ exports }: WebAssembly.Instance): void {
  const { memory } = exports as unknown as Allocator;
  const calls = Object.entries(exports).filter(([name]) => name.startsWith('traceur_'));
  if (calls.length === 0) throw new TraceurError('bad_file', "this WebAssembly is not Traceur's");
  c = Object.fromEntries(calls.map(([name, call]) => [name, guarded(name, call as Call, memory)])) as unknown as Calls;
  instance = { hasLevels: 'traceur_level_read' in exports };
  view(memory);
}

/** The calls, for something that the core leaves out. */
export function full(what: string): Calls {
  if (instance?.hasLevels === false) {
    throw new TraceurError('not_in_core', `${what} is not in the core: load Traceur with \`init({ full: true })\``);
  }
  return c;
}
