//! The world's gravity is the engine's.

use traceur::glam::DVec3;

use crate::rig::{Finding, ROUNDING, Rig, TICK, require};

/// Engines' defaults run from 9.8 to 9.81 m/s², and a host may be unable to set its own.
pub(super) fn default(rig: &mut Rig<'_>) -> Finding {
    const SPREAD: f64 = 0.02;
    let found = is_everywhere(rig, DVec3::new(0.0, -9.81, 0.0), SPREAD)?;
    Ok(format!("{found:.3} m/s²"))
}

pub(super) fn changed(rig: &mut Rig<'_>) -> Finding {
    for gravity in [DVec3::new(3.0, 1.5, -4.0), DVec3::ZERO, DVec3::new(0.0, -25.0, 0.0)] {
        rig.host.set_gravity(gravity)?;
        is_everywhere(rig, gravity, gravity.length() * ROUNDING)?;
    }
    Ok("it follows a sideways, a zero and a strong one".into())
}

fn is_everywhere(rig: &mut Rig<'_>, wanted: DVec3, within: f64) -> Finding<DVec3> {
    rig.step(TICK);
    rig.look(|world, _| {
        for at in [DVec3::ZERO, DVec3::new(-200.0, 50.0, 31.0)] {
            let found = world.gravity(at);
            require!(found.distance(wanted) <= within, "gravity at {at} is {found}, not {wanted}");
        }
        Ok(world.gravity(DVec3::ZERO))
    })
}
