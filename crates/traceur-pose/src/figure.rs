//! A posed humanoid, ready to be drawn.

use traceur::glam::DVec3;

use crate::feet::Leg;
use crate::hands::Hand;
use crate::ik::Limb;

/// A mannequin's joints in the world. Pairs are left, then right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// Between the hips.
    pub pelvis: DVec3,
    /// Between the shoulders.
    pub neck: DVec3,
    /// The middle of the head.
    pub head: DVec3,
    /// Shoulder, elbow and hand.
    pub arms: [Limb; 2],
    /// The legs and feet.
    pub legs: [Leg; 2],
    /// What the hands reach for.
    pub hands: [Option<Hand>; 2],
    /// The way that the face is turned.
    pub gaze: DVec3,
    pub(crate) scale: f64,
}

impl Figure {
    /// The figure as capsules to draw, each two ends and a radius: five for the left side, five for
    /// the right, then the hips, shoulders, trunk, head, chest, neck and brow. Later releases may add more.
    pub fn capsules(&self) -> Vec<([DVec3; 2], f64)> {
        let side = |(leg, arm): (&Leg, &Limb)| {
            let foot = |share| leg.heel.lerp(leg.toe, share) + leg.normal * (0.035 * self.scale);
            [
                ([leg.joints.root, leg.joints.middle], 0.065),
                ([leg.joints.middle, leg.joints.end], 0.048),
                ([foot(0.14), foot(0.86)], 0.035),
                ([arm.root, arm.middle], 0.042),
                ([arm.middle, arm.end], 0.035),
            ]
        };
        let across = self.gaze.cross(self.head - self.neck).normalize_or_zero();
        let all = self.legs.iter().zip(&self.arms).flat_map(side).chain([
            (self.legs.map(|leg| leg.joints.root), 0.08),
            (self.arms.map(|arm| arm.root), 0.055),
            ([0.1, 0.8].map(|share| self.pelvis.lerp(self.neck, share)), 0.1),
            ([self.head; 2], 0.11),
            (self.arms.map(|arm| arm.root.lerp(self.neck, 0.65).lerp(self.pelvis, 0.16)), 0.105),
            ([self.neck, self.head], 0.045),
            (
                [-1.0, 1.0].map(|side| {
                    self.head + (self.gaze * 0.075 + across * (0.035 * side)) * self.scale
                }),
                0.045,
            ),
        ]);
        all.map(|(ends, radius)| (ends, radius * self.scale)).collect()
    }

    /// The figure moved as a whole, as by the easing of a correction. What it holds stays.
    pub fn shifted(mut self, by: DVec3) -> Self {
        let limbs = self.legs.iter_mut().map(|leg| &mut leg.joints).chain(&mut self.arms);
        let joints = limbs.flat_map(|limb| [&mut limb.root, &mut limb.middle, &mut limb.end]);
        joints.chain([&mut self.pelvis, &mut self.neck, &mut self.head]).for_each(|it| *it += by);
        let soles =
            self.legs.iter_mut().flat_map(|leg| [&mut leg.sole, &mut leg.heel, &mut leg.toe]);
        soles.for_each(|point| *point += by);
        self
    }

    /// The figure `alpha` of the way (0 to 1) from the `previous` tick's to this one, for drawing
    /// between ticks.
    pub fn blended(&self, previous: &Self, alpha: f64) -> Self {
        let alpha = if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) };
        let point = |from: DVec3, to: DVec3| from.lerp(to, alpha);
        let limb = |from: Limb, to: Limb| Limb {
            root: point(from.root, to.root),
            middle: point(from.middle, to.middle),
            end: point(from.end, to.end),
        };
        let leg = |from: Leg, to: Leg| Leg {
            joints: limb(from.joints, to.joints),
            sole: point(from.sole, to.sole),
            heel: point(from.heel, to.heel),
            toe: point(from.toe, to.toe),
            normal: point(from.normal, to.normal).normalize_or(to.normal),
            planted: from.planted && to.planted,
        };
        Self {
            pelvis: point(previous.pelvis, self.pelvis),
            neck: point(previous.neck, self.neck),
            head: point(previous.head, self.head),
            gaze: point(previous.gaze, self.gaze).normalize_or(self.gaze),
            arms: [0, 1].map(|side| limb(previous.arms[side], self.arms[side])),
            legs: [0, 1].map(|side| leg(previous.legs[side], self.legs[side])),
            ..*self
        }
    }
}
