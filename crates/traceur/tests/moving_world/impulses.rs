use traceur::BodyId;
use traceur::glam::DVec3;

use crate::stage::*;

fn impulse_on(run: &Run, id: BodyId) -> DVec3 {
    let impulses = run.hero.report().impulses().iter();
    impulses.filter(|impulse| impulse.body == id).map(|impulse| impulse.impulse).sum()
}

/// A crate that slides along X on a floor with friction.
struct Crate {
    id: BodyId,
    mass: f64,
    speed: f64,
}

impl Crate {
    const FRICTION: f64 = 0.4;

    fn new(run: &mut Run, build: Build, mass: f64, x: f64, speed: f64) -> Self {
        let id = run.add(cuboid(build, [1.0, 1.5, 3.0]), [x, 0.75, 0.0]);
        run.edit(id, |body| body.mass = Some(mass));
        Self { id, mass, speed }
    }

    fn tick(&mut self, run: &mut Run, input: traceur::Input) {
        run.tick_with(self.id, DVec3::X * self.speed, input);
        self.speed += impulse_on(run, self.id).x / self.mass;
        let brake = Self::FRICTION * GRAVITY * run.dt;
        self.speed -= self.speed.clamp(-brake, brake);
    }
}

#[test]
fn a_dynamic_floor_bears_the_weight_and_the_landing() {
    matrix!(build in BUILDS, hertz in RATES, input in [idle(), east()] => {
        let mut run = in_the_void(plain(8.0), hertz, DVec3::Y * 2.0);
        let raft = run.add(cuboid(build, [60.0, 1.0, 60.0]), [0.0, -0.5, 0.0]);
        run.edit(raft, |body| body.mass = Some(1e9));
        // What gravity gives the character in a second, the raft takes in the end.
        let taken: DVec3 = (0..run.ticks(1.0)).map(|_| { run.tick(input); impulse_on(&run, raft) }).sum();
        let weight = DVec3::Y * (-80.0 * GRAVITY);
        assert_close(taken, weight, 80.0 * GRAVITY * run.dt);
        run.tick(input);
        assert_close(impulse_on(&run, raft), weight * run.dt, 1e-9);
        run.edit(raft, |body| body.mass = None);
        run.tick(input);
        assert!(run.hero.report().impulses().is_empty());
    });
}

#[test]
fn strength_decides_which_crates_can_be_pushed() {
    matrix!(build in BUILDS, hertz in RATES, mass in [2.0, 40.0, 120.0, 180.0, 2000.0] => {
        let mut run = on_the_floor(build, plain(2.0), hertz);
        let mut load = Crate::new(&mut run, build, mass, 0.5 + REACH, 0.0);
        let net = (600.0 / mass - Crate::FRICTION * GRAVITY).max(0.0);
        for _ in 0..run.ticks(3.0) {
            load.tick(&mut run, east());
            assert!(load.speed <= 2.0 + 1e-6, "kicked to {}", load.speed);
        }
        assert_near(load.speed, (3.0 * net).min(2.0), if net > 0.0 { 0.25 } else { 1e-9 });
        assert!(run.relative_to(load.id).x > -0.5 - REACH - 0.11, "left behind");
    });
}

#[test]
fn a_crate_that_slides_into_a_character_is_slowed_by_their_masses() {
    matrix!(hertz in RATES, mass in [2.0, 80.0, 5000.0] => {
        let mut run = on_the_floor(Build::Solids, plain(2.0), hertz);
        let mut load = Crate::new(&mut run, Build::Solids, mass, -0.52 - REACH, 6.0);
        load.tick(&mut run, idle());
        assert_near(load.speed, 6.0 * mass / (mass + 80.0), 0.6);
        for _ in 0..run.ticks(2.0) {
            load.tick(&mut run, idle());
        }
        assert_eq!((load.speed, run.crushes()), (0.0, 0));
        // One tick at full speed, and then friction and strength brake what the blow left.
        let (shared, braking) = (6.0 * mass / (mass + 80.0), 0.4 * GRAVITY + 600.0 / mass);
        assert_near(run.position().x, 6.0 * run.dt + shared * shared / (2.0 * braking), 0.2);
    });
}

#[test]
fn only_a_load_beyond_its_strength_crushes() {
    matrix!(hertz in RATES, mass in [0.4, 20.0, 55.0, 70.0, 900.0], drop in [0.05, 1.0, 6.0], aside in [0.0, 0.3], build in BUILDS => {
        let mut run = on_the_floor(build, plain(2.0), hertz);
        let is_light = mass * GRAVITY < 600.0;
        // A heavy one is too wide to be squeezed out from under.
        let width = if is_light { 1.0 } else { 3.0 };
        let load = run.add(cuboid(build, [width, 1.0, width]), [aside, 2.31 + drop, 0.0]);
        run.edit(load, |body| body.mass = Some(mass));
        run.checked = false;
        let (start, mut rise) = (run.play(0.1, idle()).position(), 0.0);
        for _ in 0..run.ticks(3.0) {
            rise -= GRAVITY * run.dt;
            run.tick_with(load, DVec3::Y * rise, idle());
            rise += impulse_on(&run, load).y / mass;
        }
        assert_eq!(run.crushes() == 0, is_light);
        if is_light {
            assert_eq!(run.position(), start);
            assert_near(run.pose(load).position.y, 2.305, 2.0 * GRAVITY * run.dt * run.dt + 0.006);
            run.play_with(1.0, load, DVec3::ZERO, east());
            assert!(run.position().x > 1.5, "it walks out from under it");
        }
    });
}

#[test]
fn a_light_crate_cannot_crush_a_character_against_a_wall() {
    matrix!(hertz in RATES, speed in [1.0, 4.0, 12.0] => {
        let mut run = on_the_floor(Build::Solids, plain(2.0), hertz);
        run.add(cuboid(Build::Solids, [1.0, 4.0, 4.0]), [0.5 + REACH, 2.0, 0.0]);
        let mut load = Crate::new(&mut run, Build::Solids, 20.0, -0.51 - REACH, speed);
        run.checked = false;
        for _ in 0..run.ticks(2.0) {
            load.tick(&mut run, idle());
        }
        assert_near(load.speed, 0.0, 1e-9);
        assert_eq!(run.crushes(), 0);
        assert_near(run.position().x, 0.0, 0.01);
        assert!(run.relative_to(load.id).x > 0.79, "{}", run.relative_to(load.id));
    });
}

#[test]
fn a_body_that_nothing_holds_up_falls_with_whoever_lands_on_it() {
    matrix!(hertz in RATES, mass in [0.1, 1.0, 80.0, 1e4], weighs in [false, true], build in BUILDS => {
        let mut run = in_the_void(plain(4.0), hertz, DVec3::Y * 0.1).moving(DVec3::Y * -6.0);
        let id = run.add(cuboid(build, [2.0, 1.0, 2.0]), [0.0, -0.5, 0.0]);
        run.edit(id, |body| body.mass = Some(mass));
        let (mut sinking, mut momentum) = (0.0, 80.0 * 6.0);
        for tick in 1..=run.ticks(1.0) {
            sinking += if weighs { GRAVITY * run.dt } else { 0.0 };
            momentum += (80.0 + if weighs { mass } else { 0.0 }) * GRAVITY * run.dt;
            run.tick_with(id, DVec3::Y * -sinking, idle());
            sinking -= impulse_on(&run, id).y / mass;
            let most = 6.0 + GRAVITY * (tick + 1) as f64 * run.dt;
            assert!(sinking <= most && run.hero.state.velocity().length() <= most, "{sinking}");
        }
        assert!(run.grounded() && run.landings().len() == 1);
        assert_near(sinking, momentum / (80.0 + mass), 2.0 * GRAVITY * run.dt);
    });
}

#[test]
fn a_light_body_flings_nobody_who_stands_on_it() {
    matrix!(hertz in RATES, mass in [0.1, 5.0], kick in [v(20.0, 0.0, 0.0), v(0.0, 20.0, 0.0), v(0.0, -20.0, 0.0)] => {
        let mut run = in_the_void(plain(4.0), hertz, DVec3::ZERO);
        let id = run.add(cuboid(Build::Solids, [4.0, 1.0, 4.0]), [0.0, -0.5, 0.0]);
        run.edit(id, |body| body.mass = Some(mass));
        run.play(0.2, idle()).tick_with(id, kick, idle());
        assert!(run.hero.state.velocity().length() < 1.5, "{}", run.hero.state.velocity());
    });
}

#[test]
fn nobody_stands_up_or_walks_into_a_light_crate() {
    matrix!(hertz in RATES, build in BUILDS, drop in [0.02, 0.5] => {
        let mut run = on_the_floor(build, plain(2.0), hertz);
        let load = run.add(cuboid(build, [1.0; 3]), [0.0, 1.71 + drop, 0.0]);
        run.edit(load, |body| body.mass = Some(5.0));
        run.checked = false;
        let mut rise = 0.0;
        for tick in 0..run.ticks(2.0) {
            rise -= GRAVITY * run.dt;
            let crouches = tick < run.ticks(1.0);
            run.tick_with(load, DVec3::Y * rise, if crouches { idle().holding(traceur::Button::Crouch) } else { idle() });
            rise += impulse_on(&run, load).y / 5.0;
            let inside = run.position().y + run.hero.state.height() - (run.pose(load).position.y - 0.5);
            assert!(crouches || inside < 0.03, "{inside}");
        }
    });
}
