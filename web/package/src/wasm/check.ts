// WebAssembly would take any value for a number, so each is checked on its way in.

import { unknown, wrong } from './error.js';

export function finite(value: unknown, name: string): number {
  if (!Number.isFinite(value)) throw wrong(name, value, 'a finite number');
  return value as number;
}

export function whole(value: unknown, name: string): number {
  if (typeof value !== 'number' || value !== value >>> 0) throw wrong(name, value, 'a whole number from 0 to 4294967295');
  return value;
}

export function wide(value: unknown, name: string): bigint {
  const number = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  if (typeof number !== 'bigint' || number !== BigInt.asUintN(64, number)) throw wrong(name, value, 'a whole number of up to 64 bits, not below 0');
  return number;
}

export function flag(value: unknown, name: string): number {
  if (typeof value !== 'boolean') throw wrong(name, value, 'true or false');
  return value ? 1 : 0;
}

export function string(value: unknown, name: string): string {
  if (typeof value !== 'string' || value.includes('\0')) throw wrong(name, value, 'a string with no zero character');
  return value;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function list(value: unknown, name: string): ArrayLike<unknown> {
  if (!isList(value)) throw wrong(name, value, 'an array');
  return value;
}

export function object(value: unknown, name: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || isList(value)) throw wrong(name, value, 'an object');
  return value as Record<string, unknown>;
}

/** Refuses an option that is not among these, since it is likely misspelt. */
export function only<T extends object>(options: T, names: readonly (keyof T & string)[]): T {
  for (const name in object(options, 'options')) {
    if (!(names as readonly string[]).includes(name)) throw unknown('option', name, names);
  }
  return options;
}

export function choice(choices: Readonly<Record<string, number>>, value: unknown, name: string): number {
  const number = typeof value === 'string' && Object.hasOwn(choices, value) ? choices[value] : undefined;
  if (number === undefined) throw unknown(name, value, Object.keys(choices));
  return number;
}
