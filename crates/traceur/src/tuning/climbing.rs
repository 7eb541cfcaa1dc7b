//! The dials of climbing and swinging.

use super::dials;

dials! {
    /// Free climbing.
    pub struct ClimbTuning in "climb" {
        /// Whether walls are climbed without the button. Crouch then lets go.
        always: bool = false, 0.0..=1.0, "";
        /// The top speed, and that of a walk with the button held.
        speed: f64 = 2.0, 0.0..=50.0, "m/s";
        /// How fast it gains speed, turns and brakes.
        acceleration: f64 = 20.0, 0.0..=1e6, "m/s²";
        /// The steepest overhang: 90 is an upright wall and 180 a ceiling.
        max_angle: f64 = 140.0, 90.0..=170.0, "°";
        /// How far from the body's surface a wall is gripped.
        reach: f64 = 0.25, 0.02..=5.0, "m";
        /// The apex of a jump from a climb, grips or a ladder.
        jump_height: f64 = 0.9, 0.0..=100.0, "m";
        /// That jump's speed away from the wall.
        jump_out: f64 = 3.5, 0.0..=100.0, "m/s";
        /// The pause after it before a wall, grips or a ladder can be held again.
        cooldown: f64 = 0.35, 0.0..=30.0, "s";
    }
}

dials! {
    /// Climbing from node to node of a grip field.
    pub struct GripsTuning in "grips" {
        /// The distance between nodes.
        spacing: f64 = 0.5, 0.1..=10.0, "m";
        /// How far proud of the surface the hands are.
        proud: f64 = 0.03, 0.0..=1.0, "m";
        /// How much further than its radius the body may hang back, to clear what is below the hands.
        reach: f64 = 0.6, 0.0..=5.0, "m";
        /// The speed from node to node.
        speed: f64 = 1.6, 0.01..=50.0, "m/s";
        /// How many invalid nodes in a row are passed.
        skip: u8 = 2, 0.0..=16.0, "";
    }
}

dials! {
    /// Ladders.
    pub struct LadderTuning in "ladder" {
        /// How far from the body's surface a ladder is mounted.
        reach: f64 = 0.25, 0.0..=5.0, "m";
        /// The speed up and down.
        speed: f64 = 2.5, 0.0..=50.0, "m/s";
        /// The speed of a slide down, with crouch held.
        slide_speed: f64 = 7.0, 0.0..=100.0, "m/s";
    }
}

dials! {
    /// Swinging from ropes and bars, and on the grapple's line.
    pub struct SwingTuning in "swing" {
        /// How far from the body's surface a rope or bar is grabbed.
        reach: f64 = 0.35, 0.0..=5.0, "m";
        /// How hard the held direction pumps the swing.
        pump: f64 = 3.0, 0.0..=100.0, "m/s²";
        /// The share of its speed that the swing loses each second.
        damping: f64 = 0.05, 0.0..=20.0, "1/s";
        /// The most level or rising speed that a swing, the grapple's too, can give.
        max_speed: f64 = 20.0, 0.0..=1000.0, "m/s";
        /// The speed up and down a rope, and along a bar.
        climb_speed: f64 = 2.0, 0.0..=50.0, "m/s";
        /// How near the pivot a rope or line can be climbed.
        min_length: f64 = 0.8, 0.1..=100.0, "m";
        /// The length of the pendulum under a bar.
        bar_length: f64 = 0.6, 0.1..=10.0, "m";
        /// The upward speed that letting go with a jump adds.
        jump_speed: f64 = 3.0, 0.0..=100.0, "m/s";
        /// How long the rope just released cannot be grabbed again.
        regrab_time: f64 = 0.6, 0.0..=30.0, "s";
        /// Whether grabbing a rope or bar gives the air jumps back.
        refreshes_air_jumps: bool = true, 0.0..=1.0, "";
    }
}

dials! {
    /// The grapple.
    pub struct GrappleTuning in "grapple" {
        /// The furthest anchor.
        range: f64 = 25.0, 0.5..=500.0, "m";
        /// How fast the line is reeled in or paid out.
        reel_speed: f64 = 8.0, 0.0..=100.0, "m/s";
        /// The pause after letting go before the next shot.
        cooldown: f64 = 0.3, 0.0..=30.0, "s";
        /// Whether attaching gives the air jumps back.
        refreshes_air_jumps: bool = true, 0.0..=1.0, "";
    }
}
