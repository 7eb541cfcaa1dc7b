//! Plays a character in a small level, and keeps what its animator made of each tick.

use traceur::glam::DVec3;
use traceur::{BodyId, Character, Controller, Input, State};
use traceur_level::{Scene, Stage};
use traceur_pose::{Animator, Cue, Part, Placement, Posed};

const HERO: BodyId = BodyId(u64::MAX - 1);

pub(crate) const RATES: [f64; 3] = [30.0, 60.0, 240.0];

/// The fastest that a joint may move over the character's own speed, in m/s. A vault of half a second needs most of it.
const FASTEST: f64 = 30.0;
/// The furthest that a joint may jump at 240 Hz, in metres. Slower ticks cannot tell a jump from a quick move.
const POP: f64 = 0.03;

pub(crate) struct Frame {
    pub state: State,
    pub cue: Cue,
    pub pose: Posed,
}

impl Frame {
    pub(crate) fn part(&self, part: Part) -> Placement {
        self.pose.part(part).unwrap()
    }
}

pub(crate) struct Play {
    pub stage: Stage,

    pub animator: Animator,
    pub dt: f64,
    pub frames: Vec<Frame>,
}

impl Play {
    /// At the origin of a floor, facing +X. `solids` and `tuning` are as in a scene.
    pub(crate) fn new(animator: Animator, solids: &str, tuning: &str, rate: f64) -> Self {
        let floor = r#"{ shape = "box", center = [0, -0.5, 0], size = [200, 1, 200] }"#;
        let text = format!("version = 1\nsolid = [{floor}, {solids}]\n[tuning]\n{tuning}");
        let scene = Scene::from_toml(&text, ".").unwrap();
        let mut hero = Character::new(&Controller::new(scene.tuning).unwrap(), DVec3::ZERO);
        hero.state.face(DVec3::X).unwrap();
        let mut stage = Stage::new(&scene).unwrap();
        stage.host_mut().characters.insert(HERO, hero).unwrap();
        Self { stage, animator, dt: 1.0 / rate, frames: Vec::new() }
    }

    pub(crate) fn hero(&self) -> &Character {
        &self.stage.host().characters[HERO]
    }

    pub(crate) fn teleport(&mut self, to: DVec3) {
        self.stage.host_mut().characters[HERO].state.teleport(to).unwrap();
    }

    pub(crate) fn tick(&mut self, input: Input) -> &Frame {
        self.stage.set_tick(self.stage.last_tick() + 1).unwrap();
        self.stage.host_mut().characters[HERO].input = input;
        self.stage.host_mut().step(self.dt).unwrap();
        let hero = &self.stage.host().characters[HERO];
        let pose = self.animator.update(hero, &self.stage, self.dt).unwrap().clone();
        self.frames.push(Frame { state: hero.state, cue: *self.animator.cue().unwrap(), pose });
        &self.frames[self.frames.len() - 1]
    }

    pub(crate) fn hold(&mut self, input: Input, seconds: f64) -> &[Frame] {
        let before = self.frames.len();
        (0..(seconds / self.dt).round() as usize).for_each(|_| _ = self.tick(input));
        &self.frames[before..]
    }

    /// The fastest that any joint has moved in a tick, over the character's own speed, in m/s, and when.
    pub(crate) fn fastest_joint(&self) -> (f64, String) {
        self.worst(|[_, step, _], moved| (step - moved) / self.dt)
    }

    /// The furthest that any joint has jumped, in metres, and when: what it moved in one tick beyond what
    /// it did in the tick before or after. That of any smooth motion shrinks with the square of the tick.
    fn worst_pop(&self) -> (f64, String) {
        self.worst(|[before, step, after], _| step - before.max(after))
    }

    /// Checks that no joint whips or pops, and gives the fastest's speed and the furthest jump.
    pub(crate) fn assert_smooth(&self, case: &str) -> [f64; 2] {
        let (fastest, when) = self.fastest_joint();
        assert!(fastest < FASTEST, "{case}: a speed of {when}");
        let (pop, when) = if self.dt < 0.005 { self.worst_pop() } else { Default::default() };
        assert!(pop < POP, "{case}: a jump of {when}");
        [fastest, pop]
    }

    fn worst(&self, measure: impl Fn([f64; 3], f64) -> f64) -> (f64, String) {
        let bones = self.animator.skeleton().bones();
        let paths = (1..bones.len()).map(|bone| {
            let path = Vec::from_iter(self.frames.iter().map(|it| it.pose.world(bone).translation));
            (bone, Vec::from_iter(path.windows(2).map(|two| two[0].distance(two[1]))))
        });
        let mut worst = (f64::MIN, 0, 0);
        for (bone, steps) in paths {
            for (three, tick) in steps.array_windows().zip(2..) {
                let [from, to] = [tick - 1, tick].map(|it: usize| self.frames[it].state.position());
                let value = measure(*three, from.distance(to));
                assert!(value.is_finite());
                worst = if value > worst.0 { (value, bone, tick) } else { worst };
            }
        }
        let ((value, bone, tick), cue) = (worst, self.frames[worst.2].cue);
        (
            value,
            format!(
                "{value:.3} for {} on tick {tick}, {:.2} into {}",
                bones[bone].name, cue.phase, cue.clip
            ),
        )
    }
}

pub(crate) fn toward(degrees: f64) -> DVec3 {
    DVec3::new(degrees.to_radians().cos(), 0.0, degrees.to_radians().sin())
}
