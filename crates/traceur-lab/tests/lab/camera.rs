//! The chase camera over the course, behind the autopilot.

use traceur::glam::DVec3;
use traceur::{Cache, Capsule};
use traceur_lab::{Recorders, Route, cue, puppet_of, tour};
use traceur_level::{Scene, Span, Stage};
use traceur_pose::{ChaseCamera, Mannequin};

/// Half the height of the narrowest usual picture, in degrees.
const HALF_VIEW: f64 = 22.5;

#[test]
fn it_shows_the_figure_from_outside_every_wall_and_seldom_cuts() {
    let scene = Scene::course();
    let script = tour(&scene, &Route::course(), Recorders::default()).unwrap().character;
    for (pitch, yaw) in [(-0.35, 0.0), (-0.1, 0.5), (-0.6, -0.5), (0.2, 0.0)] {
        let (mut stage, dt) = (Stage::new(&scene).unwrap(), 1.0 / scene.tick_rate);
        let mut hero = puppet_of(0, &script, &scene).unwrap();
        let mut mannequin = Mannequin::new(&scene.tuning).unwrap();
        let (mut camera, mut cache) = (ChaseCamera::default(), Cache::new());
        let (mut heading, mut last, mut cuts, mut tick) = (DVec3::X, None::<DVec3>, Vec::new(), 0);
        for step in &script.script {
            let Span::Ticks(ticks) = step.span else { panic!("the autopilot counts in ticks") };
            for _ in 0..ticks {
                tick += 1;
                stage.set_tick(tick).unwrap();
                cue(&mut hero, step, dt).unwrap();
                hero.tick(stage.world(), dt).unwrap();
                heading = heading.rotate_towards(hero.state.facing(), 2.0 * dt);
                let look = heading.with_y(0.0).normalize().rotate_y(yaw) + DVec3::Y * pitch;
                let view = camera.update(&hero, look, stage.world(), dt).unwrap();
                let figure = mannequin.update(&hero, stage.world(), dt).unwrap();
                let mut space = cache.space(stage.world(), u32::MAX);
                let at = format!(
                    "pitch {pitch}, tick {tick}, {} at {:.2}",
                    hero.state.mode(),
                    hero.state.position()
                );
                assert!(space.overlap(Capsule::sphere(view.position, 0.19)).is_none(), "{at}");
                let in_picture = |point: DVec3| {
                    let sight = point - view.position;
                    sight.length() > 0.5
                        && sight.angle_between(view.forward).to_degrees() < HALF_VIEW
                };
                // A rail may pass in front of one part.
                let is_seen = |point| space.ray(view.position, point - view.position).is_none();
                let parts = [figure.head, figure.neck, figure.pelvis];
                assert!(
                    parts.into_iter().filter(|&it| in_picture(it)).any(is_seen),
                    "{at}: {view:?}"
                );
                let jump = last.replace(view.position).map_or(0.0, |it| it.distance(view.position));
                if jump > 0.4 + hero.state.velocity().length() * dt {
                    cuts.push((tick, format!("{at}: by {jump:.2} m")));
                }
            }
        }
        // The first doorway is passed in this time. Later ones may hide the figure, and then it cuts.
        let at_doorway = cuts.iter().any(|(tick, _)| *tick < 300 && pitch > -0.5);
        assert!(!at_doorway && cuts.len() <= 4, "{cuts:#?}");
    }
}
