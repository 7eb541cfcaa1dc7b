//! Slopes near the walkable limit, with noise on them.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use traceur::glam::DVec3;
use traceur::{Button, Event, Input, Mode, MoveId, SimpleWorld, Tuning};

use crate::rig::*;

/// A slope that rises along +X from a floor at x = 0.
struct Hill {
    world: SimpleWorld,
    degrees: f64,
    hertz: f64,
    random: Pcg64,
    name: String,
}

impl Hill {
    fn new(seed: u64, degrees: std::ops::Range<f64>) -> Self {
        let mut random = Pcg64::seed_from_u64(seed);
        let (degrees, cell) = (random.random_range(degrees), random.random_range(0.15..0.6));
        let noise = random.random_range(0.003..0.025_f64).min(0.02);
        let hertz = [30.0, 60.0, 144.0, 240.0][random.random_range(0..4)];
        let (along, cells) = (bearing(degrees), (12.0 / cell) as u32);
        let level = Level::floor().sheet(cells, cells, |u, w| {
            let key = seed ^ u.to_bits().rotate_left(17) ^ w.to_bits();
            let stray = Pcg64::seed_from_u64(key).random_range(-noise..noise);
            v(along.x, along.z, 0.0) * (12.0 * u - 0.1)
                + v(-along.z * stray, along.x * stray, 12.0 * w - 6.0)
        });
        let name = format!("seed {seed}: {degrees:.1}°, {noise:.3} in {cell:.2}, {hertz} Hz");
        Self { world: level.world(Build::Solids), degrees, hertz, random, name }
    }

    /// A body just over the slope.
    fn drop_at(&self, x: f64) -> Run {
        let at = v(x, x * tan(self.degrees) + 0.35, 0.0);
        Run::new(&self.world, Tuning::default(), self.hertz, at)
    }
}

fn mode_changes(run: &Run) -> usize {
    run.count(|event| matches!(event, Event::ModeChanged { .. }))
}

fn each_hill(degrees: std::ops::Range<f64>, holds: impl Fn(&mut Hill) -> Result<(), String>) {
    let failed = Vec::from_iter((0..60).filter_map(|seed| {
        let mut hill = Hill::new(seed, degrees.clone());
        holds(&mut hill).err().map(|fault| format!("{}: {fault}", hill.name))
    }));
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

fn require(holds: bool, what: &str, run: &Run) -> Result<(), String> {
    holds.then_some(()).ok_or(format!(
        "{what}, {} changes, at {:.2}",
        mode_changes(run),
        run.position()
    ))
}

#[test]
fn a_rough_walkable_slope_is_landed_on_stood_on_and_walked_any_way() {
    each_hill(35.0..45.0, |hill| {
        let mut run = hill.drop_at(4.0);
        let rest = run.play(0.7, idle()).position();
        require(
            run.mode() == Mode::Ground && run.play(0.2, idle()).position() == rest,
            "slips",
            &run,
        )?;
        let (way, stick) =
            (bearing(hill.random.random_range(0.0..360.0)), hill.random.random_range(0.2..1.0));
        let input = Input::toward(way * stick);
        let input = if hill.random.random() { input.holding(Button::Sprint) } else { input };
        let top = if input.buttons.contains(Button::Sprint) { 7.0 } else { 4.0 } * stick;
        let arrived = run.until(3.0 / top * 1.03 + top / 80.0 + run.dt, input, |run| {
            (run.position() - rest).dot(way) > 3.0
        });
        require(arrived.is_some() && mode_changes(&run) == 1, &format!("walks {way:.2}"), &run)
    });
}

#[test]
fn a_slide_down_a_rough_slope_is_one_slide() {
    each_hill(20.0..45.0, |hill| {
        let (mut run, west) = (hill.drop_at(7.5), Input::toward(-DVec3::X).holding(Button::Sprint));
        run.play(0.6, idle()).play(0.2, west);
        let arrived = run.until(2.0, west.holding(Button::Crouch), |run| run.position().x < -1.0);
        let slides =
            run.count(|event| matches!(event, Event::MoveStarted { id: MoveId::SLIDE, .. }));
        require(arrived.is_some() && slides == 1 && mode_changes(&run) == 2, "slides", &run)
    });
}

#[test]
fn a_rough_steep_slope_is_slid_down_and_not_climbed() {
    each_hill(50.0..60.0, |hill| {
        let mut run = hill.drop_at(4.0);
        run.play(3.0, idle());
        require(run.position().y < 0.1 && mode_changes(&run) == 1, "falls", &run)?;
        let mut run = Run::new(&hill.world, plain(4.0), hill.hertz, v(-1.0, 0.0, -3.0));
        let way = Input::toward(bearing(hill.random.random_range(0.0..30.0)));
        let climbed = run.until(2.0, way, |run| run.position().y > 0.6);
        require(climbed.is_none() && mode_changes(&run) == 0, "climbs", &run)
    });
}

#[test]
fn a_rough_slope_at_the_limit_does_not_flicker() {
    each_hill(44.0..50.0, |hill| {
        let mut run = hill.drop_at(4.0);
        run.hero.controller = traceur::Controller::new(plain(2.0)).unwrap();
        run.play(2.0, Input::toward(bearing(hill.random.random_range(0.0..360.0))));
        require(mode_changes(&run) <= 3, "flickers", &run)
    });
}
