//! The built-in course against the ladder, measured with rays from each station.

use traceur::glam::DVec3;
use traceur::{Cache, Role};
use traceur_lab::{LadderReport, Means, Recorders, Route, Rung, tour};
use traceur_level::{Scene, Stage};

/// How far a ray keeps from the floor or the face that it runs along, in metres.
const SKIM: f64 = 0.05;
/// Further than any obstacle is from its station, or is high, in metres.
const FAR: f64 = 50.0;
/// How far from the edge the ladder's rope hangs, in metres.
const LADDER_ROPE: f64 = 3.0;

/// The station, the hardest move that it takes, the combination that reliably gets over it, and
/// the best of the simpler ones, which cannot.
type Lesson = (&'static str, Means, Option<&'static str>, Option<&'static str>);

const GAPS: [Lesson; 8] = [
    ("gap", Means::Jump, Some("jump"), None),
    ("sprint jump", Means::SprintJump, Some("sprint_jump"), Some("jump")),
    ("double jump", Means::DoubleJump, Some("double_jump"), Some("slide_hop")),
    ("spin", Means::Spin, Some("spin"), Some("double_jump")),
    ("wall run", Means::WallJump, Some("wall_jump_chain"), Some("wall_run")),
    ("rope", Means::Swing, None, Some("wall_run")),
    ("bar", Means::Swing, None, Some("wall_run")),
    ("grapple", Means::Grapple, Some("grapple"), Some("wall_run")),
];

/// Ladders, grips and climbing have no limit.
const RISES: [Lesson; 9] = [
    ("low ledge", Means::Mantle, Some("mantle"), Some("sprint_jump")),
    ("high ledge", Means::Mantle, Some("mantle"), Some("sprint_jump")),
    ("air mantle", Means::DoubleJump, Some("mantle"), Some("spin")),
    ("hang", Means::Hang, Some("ledge_grab"), Some("mantle")),
    ("run up", Means::WallRun, Some("wall_run"), Some("ledge_grab")),
    ("ladder", Means::Ladder, None, Some("ledge_grab")),
    ("grips", Means::Grips, None, Some("wall_run")),
    ("climb", Means::Climb, None, Some("wall_run")),
    ("wall jump", Means::WallJump, Some("wall_jump_chain"), Some("wall_run")),
];

/// Another test holds the saved ladder to the default dials.
fn rung(combo: &str) -> Rung {
    let saved: LadderReport =
        serde_json::from_str(include_str!("../../../../docs/ladder.json")).unwrap();
    saved.rung(combo).unwrap().clone()
}

struct Survey {
    stage: Stage,
    station: DVec3,
    ahead: DVec3,
}

impl Survey {
    fn at(name: &str) -> Self {
        let course = Scene::course();
        let station = course.stations.iter().find(|station| station.name == name).unwrap();
        let (station, ahead) = (station.position, station.facing.unwrap());
        Self { stage: Stage::new(&course).unwrap(), station, ahead }
    }

    fn hit(&self, from: DVec3, way: DVec3) -> Option<DVec3> {
        Some(Cache::new().space(self.stage.world(), u32::MAX).ray(from, way * FAR)?.point)
    }

    /// The two lips of the first gap ahead, which must be level.
    fn gap(&self) -> [DVec3; 2] {
        let is_over_it = |at: &DVec3| {
            self.hit(*at + DVec3::Y, DVec3::NEG_Y).is_none_or(|floor| floor.y < at.y - SKIM)
        };
        let mut line = (0..FAR as u32).map(|metres| self.station + self.ahead * f64::from(metres));
        let inside = line.find(is_over_it).unwrap() + (self.ahead - DVec3::Y) * SKIM;
        let lips = [-self.ahead, self.ahead].map(|way| self.hit(inside, way).unwrap());
        assert!(self.top_over(lips[1]).abs() < 1e-6);
        lips
    }

    /// The height of the first wall ahead.
    fn rise(&self) -> f64 {
        self.top_over(self.hit(self.station + DVec3::Y * SKIM, self.ahead).unwrap())
    }

    /// Looks far enough behind the face to miss a ladder on it.
    fn top_over(&self, face: DVec3) -> f64 {
        let above = face + self.ahead * 0.5 + DVec3::Y * FAR / 2.0;
        self.hit(above, DVec3::NEG_Y).unwrap().y - self.station.y
    }

    /// The longest stretch of the gap with no rope or bar.
    fn longest_flight(&self) -> f64 {
        let [near, far] = self.gap();
        let holds = self.stage.pieces().iter().map(|piece| &piece.body);
        let holds = holds.filter(|body| matches!(body.role, Role::Rope { .. } | Role::Bar { .. }));
        let offsets = holds.map(|body| (body.pose.position - near).with_y(0.0));
        let on_line = offsets.filter(|offset| offset.reject_from(self.ahead).length() < SKIM);
        let mut stops: Vec<f64> = on_line.map(|offset| offset.dot(self.ahead)).collect();
        stops.retain(|stop| (0.0..near.distance(far)).contains(stop));
        stops.extend([0.0, near.distance(far)]);
        stops.sort_by(f64::total_cmp);
        stops.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f64::max)
    }
}

#[test]
fn each_gap_is_reliable_with_its_moves_and_too_wide_for_simpler_ones() {
    for (name, _, taught, simpler) in GAPS {
        let [near, far] = Survey::at(name).gap();
        let gap = near.distance(far);
        assert!(taught.is_none_or(|it| gap <= rung(it).reliable_gap), "{name}: {gap} m");
        assert!(simpler.is_none_or(|it| gap > rung(it).gap), "{name}: {gap} m");
    }
    assert!(Survey::at("rope").longest_flight() <= rung("swing").reliable_gap - LADDER_ROPE);
    assert!(Survey::at("bar").longest_flight() <= rung("sprint_jump").reliable_gap);
}

#[test]
fn each_rise_is_reliable_with_its_moves_and_too_high_for_simpler_ones() {
    for (name, _, taught, simpler) in RISES {
        let rise = Survey::at(name).rise();
        assert!(taught.is_none_or(|it| rise <= rung(it).reliable_rise), "{name}: {rise} m");
        assert!(simpler.is_none_or(|it| rise > rung(it).rise), "{name}: {rise} m");
    }
}

#[test]
fn the_autopilot_chooses_the_move_that_each_is_built_for() {
    let report = tour(&Scene::course(), &Route::course(), Recorders::default()).unwrap();
    for (name, means, ..) in GAPS.into_iter().chain(RISES) {
        let station = report.stations.iter().find(|station| station.name == name).unwrap();
        assert_eq!(station.used.last(), Some(&means), "{name}\n{report}");
    }
}

#[test]
fn every_pit_has_a_ladder_back_to_its_station() {
    for (name, ..) in GAPS {
        let survey = Survey::at(name);
        let [near, far] = survey.gap();
        let floor = survey.hit(near.midpoint(far), DVec3::NEG_Y).unwrap();
        let ladders = survey.stage.pieces().iter().filter(|piece| piece.body.role == Role::Ladder);
        let ladders = ladders.map(|piece| piece.body.pose.position);
        let ladder = ladders.min_by(|a, b| a.distance(near).total_cmp(&b.distance(near))).unwrap();
        let foot = ladder.with_y(floor.y) + survey.ahead;
        let route = format!("[[station]]\nname = '{name}'\nlegs = []");
        let mut course = Scene::course();
        // In line with the ladder, since the autopilot goes round nothing.
        let aside = (foot - survey.station).with_y(0.0).reject_from(survey.ahead);
        course.stations.iter_mut().for_each(|station| station.position += aside);
        course.start = Some(foot);
        course.tuning.moves = [traceur::MoveId::LADDER].into();
        let report = tour(&course, &Route::from_toml(&route).unwrap(), Recorders::default());
        let report = report.unwrap();
        assert!(report.passed && report.stations[0].used.contains(&Means::Ladder), "{report}");
    }
}
