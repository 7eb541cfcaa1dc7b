// What every mover is given, as in benches/peers: in metres, degrees and seconds.

export const RADIUS = 0.3;
export const HEIGHT = 1.8;
export const STEP = 0.3;
export const MAX_SLOPE = 45;
export const GRAVITY = 9.81;
export const DT = 1 / 60;
/** The gap that the peers keep round a body. */
export const PADDING = 0.02;
