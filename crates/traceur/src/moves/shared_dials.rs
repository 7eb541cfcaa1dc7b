//! The dials that several moves read.

use traceur_kernel::MoveId;

stored_dials! {
    /// Vaulting, and the probe that mantles share.
    pub struct VaultTuning in "vault" for MoveId::VAULT {
        /// The highest obstacle that is vaulted.
        max_height: f64 = 0.9, 0.0..=20.0, "m";
        /// The highest railing that is vaulted: an obstacle no deeper than `rail_depth`.
        rail_height: f64 = 1.25, 0.0..=20.0, "m";
        /// The deepest obstacle that counts as a railing.
        rail_depth: f64 = 0.35, 0.0..=10.0, "m";
        /// How far ahead of the body's surface an obstacle is found at any speed, for vaults and mantles.
        reach: f64 = 0.6, 0.05..=10.0, "m";
        /// How long before the body would meet an obstacle it is found, if that is further.
        reach_time: f64 = 0.25, 0.0..=1.0, "s";
        /// How far below the lip the obstacle's face is looked for, for vaults and mantles.
        face_margin: f64 = 0.15, 0.01..=2.0, "m";
        /// The least slope of that face. Anything gentler is a bank, not an obstacle.
        min_face_angle: f64 = 65.0, 0.0..=89.0, "°";
        /// The widest angle between the approach and straight at the face, for vaults and mantles.
        max_angle: f64 = 65.0, 0.0..=85.0, "°";
        /// The deepest obstacle that is crossed. A deeper one is mantled.
        distance: f64 = 1.2, 0.0..=10.0, "m";
        /// How far below the start the ground beyond may be. With none that near, the obstacle is mantled.
        max_drop: f64 = 2.0, 0.0..=100.0, "m";
        /// How far above the top the body passes, where there is room.
        arc: f64 = 0.05, 0.0..=5.0, "m";
        /// The body's height as it passes, and so the lowest window. At least twice the radius.
        tuck_height: f64 = 0.9, 0.1..=20.0, "m";
        /// How long a vault lasts at a walk. A faster one is shorter.
        duration: f64 = 0.6, 0.05..=10.0, "s";
        /// The pause after a vault or mantle before the next can start.
        cooldown: f64 = 0.0, 0.0..=30.0, "s";
    }
}

stored_dials! {
    /// Mantling.
    pub struct MantleTuning in "mantle" for MoveId::MANTLE {
        /// The highest top that is a `climb_1m`.
        low_height: f64 = 1.7, 0.0..=20.0, "m";
        /// The highest top that is a `climb_2m`. Above it is a wall.
        max_height: f64 = 2.3, 0.0..=20.0, "m";
        /// How long the highest `climb_1m` lasts at a walk. A lower or faster one is shorter.
        low_duration: f64 = 0.7, 0.05..=10.0, "s";
        /// How long the highest `climb_2m` lasts at a walk.
        high_duration: f64 = 0.9, 0.05..=10.0, "s";
        /// The highest top, above the feet, that is mantled or vaulted from the air with no press. 0 turns that off.
        air_height: f64 = 1.4, 0.0..=20.0, "m";
        /// How far ahead of the body's surface that top is found.
        air_reach: f64 = 0.2, 0.01..=5.0, "m";
        /// How long a mantle from the air, water or a hold lasts for a top 1.4 m above the feet.
        air_duration: f64 = 0.7, 0.05..=10.0, "s";
    }
}

stored_dials! {
    /// Free climbing.
    pub struct ClimbTuning in "climb" for MoveId::CLIMB {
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
