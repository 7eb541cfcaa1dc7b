//! Made-up skeletons and clips, played on real characters and judged from the bones that come out.

mod cues;
mod doll;
mod gaits;
mod holds;
mod play;
mod skeletons;
mod warps;
