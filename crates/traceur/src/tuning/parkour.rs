//! The dials of spins, ledges, slides, wall runs and water.

use super::dials;

dials! {
    /// The spin: once per airtime, it holds the fall and adds distance.
    pub struct SpinTuning in "spin" {
        /// How long it lasts.
        duration: f64 = 0.35, 0.01..=10.0, "s";
        /// The share of gravity that acts while it holds the fall.
        gravity_share: f64 = 0.1, 0.0..=1.0, "";
        /// The speed that it adds in the direction held.
        boost: f64 = 1.0, 0.0..=100.0, "m/s";
    }
}

dials! {
    /// Hanging from ledges.
    pub struct HangTuning in "hang" {
        /// How far ahead of the body's surface an edge is grabbed.
        reach: f64 = 0.3, 0.01..=5.0, "m";
        /// How far above the head the edge is while hanging.
        above_head: f64 = 0.15, 0.0..=5.0, "m";
        /// How far above or below that an edge can be caught.
        leeway: f64 = 0.2, 0.01..=5.0, "m";
        /// The steepest top that can be held. Never more than `walk.max_slope`.
        max_slope: f64 = 40.0, 0.0..=89.0, "°";
        /// A body that rises faster than this grabs nothing.
        max_rise_speed: f64 = 0.5, 0.0..=1000.0, "m/s";
        /// How fast the body is drawn to its place under the edge.
        settle_speed: f64 = 5.0, 0.1..=100.0, "m/s";
        /// How long it hangs before holding toward the wall climbs up.
        settle_time: f64 = 0.25, 0.0..=60.0, "s";
        /// The speed of a shimmy.
        speed: f64 = 1.5, 0.0..=20.0, "m/s";
        /// The apex of a jump from the hang.
        jump_height: f64 = 1.0, 0.0..=100.0, "m";
        /// The speed of a jump away from the wall.
        jump_out: f64 = 4.0, 0.0..=100.0, "m/s";
        /// The pause after letting go before an edge can be grabbed again.
        cooldown: f64 = 0.4, 0.0..=30.0, "s";
    }
}

dials! {
    /// Sliding.
    pub struct SlideTuning in "slide" {
        /// The least speed at which crouching starts a slide.
        entry_speed: f64 = 5.0, 0.0..=1000.0, "m/s";
        /// The speed under which it ends, unless the slope is adding more.
        exit_speed: f64 = 2.0, 0.0..=1000.0, "m/s";
        /// The speed that the press adds, up to as much over a sprint.
        boost: f64 = 1.0, 0.0..=100.0, "m/s";
        /// The most speed that a slope can give.
        max_speed: f64 = 20.0, 0.0..=1000.0, "m/s";
        /// The body's height, held between twice its radius and its crouch.
        height: f64 = 0.8, 0.1..=20.0, "m";
        /// How fast it loses speed on ordinary ground.
        friction: f64 = 3.0, 0.0..=1000.0, "m/s²";
        /// How hard the held direction turns it.
        steering: f64 = 6.0, 0.0..=1000.0, "m/s²";
        /// How far to each side the ground is sampled for its slope. More than a stair's tread.
        slope_span: f64 = 0.6, 0.05..=10.0, "m";
    }
}

dials! {
    /// Running along and up walls.
    pub struct WallRunTuning in "wall_run" {
        /// The least level speed before contact. Half of it is enough from another wall.
        entry_speed: f64 = 6.25, 0.0..=1000.0, "m/s";
        /// Whether it can start from the ground, with no jump.
        from_ground: bool = true, 0.0..=1.0, "";
        /// The least height of a wall that is run from the ground.
        min_height: f64 = 2.4, 0.0..=50.0, "m";
        /// The least angle of entry from the ground. A narrower one only brushes the wall.
        min_angle: f64 = 8.0, 0.0..=90.0, "°";
        /// The angle of entry above which it runs up the wall, not along it.
        up_angle: f64 = 60.0, 0.0..=90.0, "°";
        /// How far the wall may lean either way.
        max_lean: f64 = 20.0, 0.0..=45.0, "°";
        /// The sharpest bend in the wall that is followed.
        max_turn: f64 = 25.0, 0.0..=80.0, "°";
        /// The least rising speed at the start of a run along a wall.
        lift: f64 = 2.5, 0.0..=100.0, "m/s";
        /// The rising speed at the start of a run up a wall, and the most for one along it.
        up_speed: f64 = 3.8, 0.0..=100.0, "m/s";
        /// The share of gravity that acts during the run.
        gravity_share: f64 = 0.35, 0.0..=1.0, "";
        /// The falling speed at which a run along a wall is spent.
        max_sink: f64 = 2.5, 0.0..=100.0, "m/s";
        /// A body that falls faster than this starts no run.
        max_entry_fall: f64 = 8.0, 0.0..=1000.0, "m/s";
        /// The longest that it lasts.
        duration: f64 = 1.4, 0.01..=60.0, "s";
        /// The apex of the wall jump.
        jump_height: f64 = 1.2, 0.0..=100.0, "m";
        /// The wall jump's speed away from the wall.
        jump_out: f64 = 5.5, 0.0..=100.0, "m/s";
        /// The most level speed that a chain of wall jumps can build up. One from a run always pays in full.
        max_speed: f64 = 12.0, 0.0..=1000.0, "m/s";
        /// The pause before the next run. Keep it under the wall jump's time in the air.
        cooldown: f64 = 0.2, 0.0..=30.0, "s";
    }
}

dials! {
    /// Wading, floating, swimming and diving. Depths are shares of the standing height.
    pub struct SwimTuning in "swim" {
        /// The top speed.
        speed: f64 = 2.5, 0.0..=100.0, "m/s";
        /// The top speed with sprint held. Never less than `speed`.
        sprint_speed: f64 = 3.5, 0.0..=100.0, "m/s";
        /// How fast it gains speed, turns and brakes.
        acceleration: f64 = 8.0, 0.0..=1000.0, "m/s²";
        /// The share of any unwanted speed that the water takes away each second.
        drag: f64 = 3.0, 0.0..=100.0, "1/s";
        /// The depth at which wading becomes swimming.
        depth: f64 = 0.7, 0.05..=0.9, "";
        /// The depth at which the body floats. Never less than `depth`.
        float_depth: f64 = 0.75, 0.05..=0.95, "";
        /// How fast an idle body floats up.
        float_speed: f64 = 1.0, 0.0..=100.0, "m/s";
        /// The share of its speed that a character keeps in the deepest water that it wades.
        wade_share: f64 = 0.5, 0.0..=1.0, "";
    }
}
