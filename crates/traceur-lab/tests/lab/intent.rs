//! A sprint with no press stays on the ground, whatever it brushes.

use traceur_lab::{Recorders, run};

use crate::scene;

#[test]
fn a_wall_run_needs_a_jump_unless_the_dial_says_otherwise() {
    let brush = include_str!("intent/brush-a-wall.toml");
    let passes = |scene: &_| run(scene, Recorders::default()).unwrap().passed;
    for text in
        [brush, include_str!("intent/door-jamb.toml"), include_str!("intent/lamp-post.toml")]
    {
        for (tick_rate, speed) in [(30.0, 7.0), (60.0, 7.0), (144.0, 9.0), (240.0, 14.0)] {
            let mut scene = scene(text);
            (scene.tick_rate, scene.tuning.walk.sprint_speed) = (tick_rate, speed);
            assert!(passes(&scene), "at {tick_rate} Hz: {text}");
        }
    }
    let mut scene = scene(brush);
    scene.tuning.wall_run.from_ground = true;
    assert!(!passes(&scene));
}
