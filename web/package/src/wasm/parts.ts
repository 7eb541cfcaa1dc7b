// The parts that are loaded beside the core. The build gives each all the code that its calls can reach and the core's cannot.

export type WasmPart = 'camera' | 'figure' | 'rigs' | 'hulls' | 'rules' | 'saves' | 'files';

interface About {
  /** What a game has asked for, if it makes one of the calls. */
  readonly what: string;
  readonly calls: RegExp;
  /** Earlier parts, whose code it uses. */
  readonly needs: readonly WasmPart[];
  /** Bundlers find a file only by a whole expression like these. */
  readonly address: () => URL;
}

export const PARTS: Readonly<Record<WasmPart, About>> = {
  camera: {
    what: 'a camera',
    calls: /^traceur_camera_/,
    needs: [],
    address: () => new URL('../camera.wasm', import.meta.url),
  },
  figure: {
    what: 'a figure or a cue',
    calls: /^traceur_character_(set_figure|figure|capsules|set_clips|cue)$/,
    needs: [],
    address: () => new URL('../figure.wasm', import.meta.url),
  },
  rigs: {
    what: 'a rig',
    calls: /^traceur_(rig_|usual_clips$|character_(set_rig|set_controls|pose)$)/,
    needs: ['figure'],
    address: () => new URL('../rigs.wasm', import.meta.url),
  },
  hulls: {
    what: 'a hull or a compound',
    calls: /^traceur_shape_(hull|compound|parts)$/,
    needs: [],
    address: () => new URL('../hulls.wasm', import.meta.url),
  },
  rules: {
    what: "a game's own move or meter",
    calls: /^traceur_(tuning_add_|move_data_defaults$|meter_defaults$)/,
    needs: [],
    address: () => new URL('../rules.wasm', import.meta.url),
  },
  saves: {
    what: 'a save, a state or a digest',
    calls: /^traceur_(save_|host_(save|restore|load)$|character_(state|set_state|digest)$)/,
    needs: [],
    address: () => new URL('../saves.wasm', import.meta.url),
  },
  files: {
    what: 'a level or a tuning file',
    calls: /^traceur_(level_|host_from_level$|tuning_(apply|text)$)/,
    needs: ['hulls', 'rules'],
    address: () => new URL('../files.wasm', import.meta.url),
  },
};

export const PART_NAMES = Object.keys(PARTS) as readonly WasmPart[];

export function partOf(call: string): WasmPart | undefined {
  return PART_NAMES.find(it => PARTS[it].calls.test(call));
}
