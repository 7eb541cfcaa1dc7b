//! A probe's answer, as scripts read it.

use godot::prelude::*;
use traceur::glam::DVec3;
use traceur::{Refusal, StepVerdict, VaultVerdict, Verdict};

use crate::convert::to_godot;

/// Whether a step or a move could start, and if not, why.
#[derive(GodotClass, Default)]
#[class(no_init, base = RefCounted)]
pub struct TraceurVerdict {
    /// Whether it could.
    #[var(no_set)]
    allowed: bool,
    /// Why not, such as `too_tall` or `nothing_ahead`. Empty if it could.
    #[var(no_set)]
    reason: StringName,
    /// What was measured, for a reason that has a limit. Otherwise 0.
    #[var(no_set)]
    measured: f64,
    /// The limit that this broke.
    #[var(no_set)]
    limit: f64,
    /// If it could: the edge or hold that it would use, in the world.
    #[var(no_set)]
    position: Vector3,
    /// If it could: how high that is, in metres.
    #[var(no_set)]
    height: f64,
    /// If a vault or mantle could: `vault`, `climb_1m` or `climb_2m`.
    #[var(no_set)]
    traversal: StringName,
    /// For people, such as `step: refused, too tall: 0.62 m > 0.50 m`. The wording may change.
    #[var(no_set)]
    text: GString,
}

#[godot_api]
impl IRefCounted for TraceurVerdict {
    fn to_string(&self) -> GString {
        self.text.clone()
    }
}

impl TraceurVerdict {
    fn of(result: Result<Self, Refusal>, text: impl ToString) -> Gd<Self> {
        let verdict = match result {
            Ok(found) => Self { allowed: true, ..found },
            Err(Refusal { reason, measured, limit, .. }) => {
                Self { reason: reason.name().into(), measured, limit, ..Self::default() }
            }
        };
        Gd::from_object(Self { text: GString::from(&text.to_string()), ..verdict })
    }

    fn at(point: DVec3, height: f64) -> Self {
        Self { position: to_godot(point), height, ..Self::default() }
    }

    pub fn of_step(verdict: StepVerdict) -> Gd<Self> {
        Self::of(verdict.result.map(|step| Self::at(step.lip, step.height)), verdict)
    }

    pub fn of_vault(verdict: VaultVerdict) -> Gd<Self> {
        let found = verdict.result.map(|plan| Self {
            traversal: StringName::from(&plan.traversal.to_string()),
            ..Self::at(plan.lip, plan.height)
        });
        Self::of(found, verdict)
    }

    pub fn of_move(verdict: Verdict) -> Gd<Self> {
        Self::of(verdict.result.map(|target| Self::at(target.point, target.height)), verdict)
    }

    pub fn of_refusal(refusal: Refusal) -> Gd<Self> {
        Self::of(Err(refusal), refusal)
    }
}
