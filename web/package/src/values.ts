/** Three numbers. Space is right-handed and in metres. */
export type VectorLike = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number };
/** A quaternion, with `w` last. */
export type RotationLike = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z: number; readonly w: number };

export type Vector = Float64Array & Record<0 | 1 | 2, number>;
export type Rotation = Float64Array & Record<0 | 1 | 2 | 3, number>;

/** What the game calls a body or a character: a name, or a whole number of up to 64 bits. */
export type Key = string | number | bigint;
/** The game's own number for a body. It comes back as a `number` if that holds it exactly. */
export type Tag = number | bigint;

export const newVector = (): Vector => new Float64Array(3) as Vector;
export const newRotation = (): Rotation => Float64Array.of(0, 0, 0, 1) as Rotation;

export type Mutable<T> = { -readonly [Name in keyof T]: T[Name] };
