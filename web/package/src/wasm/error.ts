import type { Status } from '../abi.js';

/** A status of the C library, or `not_loaded` or `trap`. */
export type ErrorCode = Exclude<keyof typeof Status, 'ok'> | 'not_loaded' | 'trap';

/** Unless its code is `fault` or `trap`, the call that threw it has changed nothing. */
export class TraceurError extends Error {
  override readonly name = 'TraceurError';

  constructor(readonly code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
  }
}

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return 'length' in value ? `a list of ${String(value.length)}` : 'an object';
}

export function wrong(name: string, value: unknown, wanted: string): TraceurError {
  const code = typeof value === 'number' ? 'out_of_range' : 'invalid';
  return new TraceurError(code, `\`${name}\` is ${show(value)}, but must be ${wanted}`);
}

export function unknown(what: string, name: unknown, known: Iterable<string>): TraceurError {
  return new TraceurError('unknown_name', `there is no ${what} ${show(name)}; there are: ${[...known].join(', ')}`);
}
