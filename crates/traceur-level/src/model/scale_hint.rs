//! Guesses from a level's size that its unit is not the one assumed.

use glam::DVec3;
use traceur::Aabb;

use super::Model;

/// Metres. A level smaller than this has no room for a character to move.
const CRAMPED: f64 = 2.5;
/// Metres. A level this wide is suspect if its parts are huge too; real terrain is finely cut.
const WIDE: f64 = 500.0;
/// Metres. No level made at human scale has a median triangle or brush this long.
const HUGE_PART: f64 = 15.0;
/// Enough parts for a median.
const SAMPLES: usize = 10_000;

pub(crate) fn for_model(model: &Model, scale: f64) -> Option<String> {
    let [min, max] = model.summary.bounds?;
    let across = (max - min).max_element();
    if across < CRAMPED {
        return Some(format!(
            "the level is only {across:.3} m across, too small for a character; \
             pass --scale with the metres per file unit (now {scale})"
        ));
    }
    (across >= WIDE && median_part(model)? > HUGE_PART).then(|| {
        format!(
            "the level is {across:.0} m across, so its unit may not be {scale} m; \
             try --scale 0.01 for centimetres, 0.001 for millimetres, 0.0254 for inches \
             or 0.03125 for Quake units"
        )
    })
}

fn median_part(model: &Model) -> Option<f64> {
    let stride = model.mesh.triangles.len() / SAMPLES + 1;
    let triangles = model.mesh.corners().step_by(stride).map(|c| extent(&c));
    let instanced = model.instanced.iter().filter_map(|it| it.mesh.corners().next());
    let triangles = triangles.chain(instanced.map(|c| extent(&c)));
    let brushes = model.solids.iter().map(|brush| extent(&brush.points));
    let mut extents: Vec<f64> = triangles.chain(brushes).collect();
    extents.sort_by(f64::total_cmp);
    extents.get(extents.len() / 2).copied()
}

fn extent(points: &[DVec3]) -> f64 {
    let Aabb { min, max } = Aabb::around(points.iter().copied());
    (max - min).max_element()
}
