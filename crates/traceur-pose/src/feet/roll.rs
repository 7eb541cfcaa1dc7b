//! A foot that strikes with its heel and leaves by its toe.

use super::Frame;
use super::leg::Sole;
use crate::math::{smoothstep, toward};
use traceur::glam::DVec3;

/// In radians: how far the toe is raised as a walking foot lands, and the heel as it leaves, and the most that the heel is.
const STRIKE: f64 = 0.33;
const PUSH: f64 = 0.9;
const TIPTOE: f64 = 1.15;
/// As shares of the stance: by when the foot is flat, and when its heel starts to rise.
const FLAT: [f64; 2] = [0.17, 0.5];
/// The heel rises to keep the leg within this share of its reach.
const TAUT: f64 = 0.997;
/// A runner, at the second of these speeds in leg lengths a second, lands nearly flat.
const RUNNING: [f64; 2] = [2.0, 3.6];

impl Frame {
    /// The pitch at which a foot lands. On stairs that is flat.
    fn strike(&self) -> f64 {
        let run =
            smoothstep((self.speed / self.legs.length() - RUNNING[0]) / (RUNNING[1] - RUNNING[0]));
        if self.tread.is_some() { 0.0 } else { STRIKE * self.roll * (1.0 - 0.6 * run) }
    }

    /// The pitch at which it leaves.
    fn push(&self) -> f64 {
        self.tiptoe() * if self.tread.is_some() { 0.35 } else { 1.0 }
    }

    /// The pitch to which it can rise, for a leg to reach.
    pub(super) fn tiptoe(&self) -> f64 {
        -PUSH * self.roll
    }

    /// A sole with its heel raised as far as it can be in this update, if it `may` be.
    pub(super) fn rolled_on(&self, sole: Sole, may: bool) -> Sole {
        let pitch = if may && self.roll > 0.0 {
            (sole.pitch - self.roll_step(sole.pitch)).max(-TIPTOE)
        } else {
            sole.pitch
        };
        Sole { pitch, ..sole }
    }

    /// Rolls a sole that is a `share` of the way through its stance. The heel rises sooner if the leg would not reach.
    pub(super) fn roll_standing(&self, sole: &mut Sole, share: f64, hip: DVec3) {
        let rising = ((share - FLAT[1]) / (1.0 - FLAT[1])).clamp(0.0, 1.0);
        let strike = self.strike() * (1.0 - smoothstep(share / FLAT[0]));
        let lowest = self.rolled_on(*sole, true).pitch;
        self.pitch_toward(sole, strike.min(sole.pitch.max(0.0)) + self.push() * rising.powi(3));
        if self.roll > 0.0 && (hip - sole.position).dot(sole.forward) > 0.0 {
            let over = |pitch: f64| {
                hip.distance(self.legs.ankle(&Sole { pitch, ..*sole })) - TAUT * self.legs.reach()
            };
            let (mut short, mut enough) = ((sole.pitch, over(sole.pitch)), (lowest, over(lowest)));
            if short.1 > 0.0 && enough.1 < short.1 {
                // The ankle's arc is nearly straight over one update, so a few chords find where the leg just reaches.
                for _ in 0..if enough.1 < 0.0 { 3 } else { 0 } {
                    let pitch = short.0 + (enough.0 - short.0) * short.1 / (short.1 - enough.1);
                    let tried = (pitch, over(pitch));
                    *(if tried.1 > 0.0 { &mut short } else { &mut enough }) = tried;
                }
                sole.pitch = if short.1 < -enough.1 { short.0 } else { enough.0 };
            }
        }
    }

    /// Rolls a sole that is a `share` of the way through its swing.
    pub(super) fn roll_swinging(&self, sole: &mut Sole, share: f64) {
        let turned = smoothstep((share - 0.1) / 0.8);
        self.pitch_toward(sole, self.push() + (self.strike() - self.push()) * turned);
    }

    fn pitch_toward(&self, sole: &mut Sole, goal: f64) {
        sole.pitch = toward(sole.pitch, goal, self.roll_step(sole.pitch));
    }

    /// The most that a foot rolls in this update, in radians. A heel starts to rise gently, or a straight knee would snap.
    fn roll_step(&self, pitch: f64) -> f64 {
        (3.0 * (0.3 + 4.0 * pitch.abs()).min(1.0) + 2.5 * self.pace / self.legs.length()) * self.dt
    }
}
