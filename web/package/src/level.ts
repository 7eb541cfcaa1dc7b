import * as abi from './abi.js';
import { forgetOwnNames } from './names.js';
import { Tuning } from './tuning.js';
import type { Vector } from './values.js';
import { choice } from './wasm/check.js';
import { Handle } from './wasm/handle.js';
import { flagAt, numberAt, stringAt, vectorAt, wordAt } from './wasm/read.js';
import { c } from './wasm/runtime.js';
import { begin, out, struct } from './wasm/scratch.js';
import { type Fields, type Put, array, bytes, fill, putFields, putNumber, putText, setWord } from './wasm/write.js';

export interface LevelFile {
  /** Its extension gives the format: `.glb`, `.gltf`, `.obj`, `.map`, or `.toml` for a scene. */
  name: string;
  data: Uint8Array | ArrayBuffer | string;
}

export interface LevelOptions {
  /** Which of the file's axes is up. By default Y, or Z for a Quake map. */
  up?: keyof typeof abi.Axis;
  /** Metres for each of the file's units. By default 1, or 1/32 for a Quake map. */
  scale?: number;
}

export interface Station {
  name: string;
  position: Vector;
  /** The way to face, or zero. */
  facing: Vector;
}

const putData: Put = (at, value, name) => {
  const [first, count] = bytes(typeof value === 'string' ? new TextEncoder().encode(value) : value, name);
  setWord(at + abi.File.bytes, first);
  setWord(at + abi.File.byteCount, count);
};

const putFile = putFields({ name: [abi.File.name, putText], data: [0, putData] }, 'name', 'data');

const OPTIONS: Fields<LevelOptions> = {
  up: [abi.LevelOptions.up, (at, value) => { setWord(at, choice(abi.Axis, value, 'axis')); }],
  scale: [abi.LevelOptions.scale, putNumber],
};

/** A level file that has been read, for `new Host({ level })`. It needs the part `files`. */
export class Level extends Handle {
  /** Where a player's feet start. */
  readonly start: Vector | undefined;
  /** The steps a second that it was made for. */
  readonly tickRate: number;
  /** The height below which a player has fallen out of it, or `-Infinity`. */
  readonly lowest: number;
  readonly stations: readonly Station[];

  private constructor() {
    super('level');
    forgetOwnNames();
    const [handle, info, at] = [this.begin(), struct(abi.LevelInfo), struct(abi.Station)];
    c.traceur_level_info(handle, info);
    this.start = flagAt(info + abi.LevelInfo.hasStart) ? vectorAt(info + abi.LevelInfo.start) : undefined;
    this.tickRate = numberAt(info + abi.LevelInfo.tickRate);
    this.lowest = numberAt(info + abi.LevelInfo.lowest);
    this.stations = Array.from({ length: wordAt(info + abi.LevelInfo.stationCount) }, (_, index) => {
      c.traceur_level_station(handle, index, at);
      return { name: stringAt(at + abi.Station.name), position: vectorAt(at + abi.Station.position), facing: vectorAt(at + abi.Station.facing) };
    });
  }

  /** The first file is the level, and the others are those that it names. */
  static read(files: LevelFile | readonly LevelFile[], options: LevelOptions = {}): Level {
    begin();
    const all = [files].flat();
    c.traceur_level_read(array(abi.File, putFile, all, 'files'), all.length, fill(struct(abi.LevelOptions), OPTIONS, options), out);
    return new Level();
  }

  /** The built-in course, which has a station for every move. */
  static course(): Level {
    begin();
    c.traceur_level_course(out);
    return new Level();
  }

  /** A copy of a scene's tuning. */
  tuning(): Tuning {
    return new Tuning(undefined, () => c.traceur_level_tuning(this.handle, out));
  }
}
