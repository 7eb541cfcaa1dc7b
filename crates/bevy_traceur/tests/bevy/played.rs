//! A rig that plays its own clips.

use std::f32::consts::TAU;

use bevy::animation::animation_curves::{AnimatableCurve, AnimatableKeyframeCurve, AnimatedField};
use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_traceur::traceur::Button;
use bevy_traceur::traceur_pose::{Clip, Part};
use bevy_traceur::{Rig, RigClips};

use crate::game::{Game, assert_near};
use crate::rigs::{MIXAMO, at, game, model, skeleton};

/// A hero with legs that clips can move. Gives it, its model and its feet.
fn dressed(game: &mut Game) -> (Entity, Entity, [Entity; 2]) {
    game.floor();
    let hero = game.hero([0.0; 3]);
    let model = model(game, hero, Rig::default());
    let feet = skeleton(game, model, MIXAMO);
    let mut named = game.world_mut().query::<(Entity, &Name)>();
    let ids = Vec::from_iter(
        named.iter(game.world()).map(|(bone, name)| (bone, AnimationTargetId::from_name(name))),
    );
    ids.into_iter().for_each(|(bone, id)| _ = game.edit(bone).insert(id));
    (hero, model, feet)
}

fn target(name: &str) -> AnimationTargetId {
    AnimationTargetId::from_name(&Name::new(name.to_owned()))
}

/// A second of each leg's swing and bend, in radians, and of the hips' place, in centimetres.
fn clip(game: &mut Game, leg: fn(f32) -> [f32; 2], hips: fn(f32) -> Vec3) -> Handle<AnimationClip> {
    let (mut clip, times) = (AnimationClip::default(), || (0..=30).map(|key| key as f32 / 30.0));
    for (side, lag) in [("Left", 0.0), ("Right", 0.5)] {
        for (joint, bone) in ["UpLeg", "Leg"].into_iter().enumerate() {
            let keys = times().map(|time| (time, Quat::from_rotation_x(leg(time + lag)[joint])));
            let curve = AnimatableCurve::new(
                animated_field!(Transform::rotation),
                AnimatableKeyframeCurve::new(keys).unwrap(),
            );
            clip.add_curve_to_target(target(&format!("{side}{bone}")), curve);
        }
    }
    let keys = AnimatableKeyframeCurve::new(times().map(|time| (time, hips(time)))).unwrap();
    clip.add_curve_to_target(
        target("Hips"),
        AnimatableCurve::new(animated_field!(Transform::translation), keys),
    );
    game.world_mut().resource_mut::<Assets<AnimationClip>>().add(clip)
}

fn walk(game: &mut Game) -> Handle<AnimationClip> {
    let leg = |time: f32| [-0.35 * (TAU * time).cos(), (-0.9 * (TAU * time).sin()).max(0.0)];
    clip(game, leg, |_| Vec3::Y * 90.0)
}

#[test]
fn a_walk_keeps_pace_and_its_feet_stay_put_between_ticks() {
    for (speed, ticks, frames) in [(0.6, 60.0, 60.0), (1.4, 30.0, 144.0), (2.5, 144.0, 50.0)] {
        let mut game = game();
        game.set_rates(ticks, frames);
        let (hero, model, feet) = dressed(&mut game);
        let clips = RigClips::default().with_clip("walk", walk(&mut game), None);
        game.edit(model).insert(clips);
        game.input(hero).movement = Vec3::NEG_Z * speed / 4.0;
        game.frames(frames as usize);
        let (mut before, mut still, count) = (Vec3::ZERO, 0, 3 * frames as usize);
        for _ in 0..count {
            game.update();
            let ankle = at(&game, feet[0]);
            still += usize::from(ankle.distance(std::mem::replace(&mut before, ankle)) < 5e-4);
        }
        let rig = game.get::<Rig>(model);
        let (cue, made_for) =
            (rig.cue().unwrap(), rig.animator().unwrap().clip("walk").unwrap().speed);
        assert_near((cue.rate * cue.stride_scale * made_for) as f32, speed, 1e-3);
        assert!(
            cue.clip == "walk" && 6 * still > count,
            "{speed} m/s: still in {still} of {count}"
        );
        assert_eq!(game.faults(), []);
    }
}

#[test]
fn a_vault_puts_its_foot_on_tops_of_any_height() {
    for height in [0.55, 0.7, 0.88] {
        let mut game = game();
        game.set_rates(60.0, 144.0);
        let (hero, model, feet) = dressed(&mut game);
        game.block([0.0, 0.5 * height, -2.2], [9.0, height, 0.4]);
        let leap = clip(
            &mut game,
            |_| [-0.6, 1.2],
            |time| vec3(0.0, 76.0 + 320.0 * time * (1.0 - time), 240.0 * time),
        );
        let marks = Clip::lasting(1.0).with_edge([0.0, 0.8, 1.05]).with_depth(0.4).with_contact(
            Part::LeftFoot,
            0.4,
            0.6,
        );
        game.edit(model).insert(RigClips::default().with_clip("vault", leap, Some(marks)));
        game.input(hero).movement = Vec3::NEG_Z;
        game.until("it is near", |game| game.feet(hero).z < -1.0);
        game.input(hero).tap(Button::Jump);
        let mut seen = 0;
        for _ in 0..144 {
            game.update();
            // The frame is up to a tick behind the cue.
            let cue = game.get::<Rig>(model).cue().unwrap();
            if cue.clip == "vault" && (0.47..0.6).contains(&cue.phase) {
                let ankle = at(&game, feet[0]);
                assert_near(ankle.y, height + 0.08, 0.002);
                assert_near(ankle.z, -2.15, 0.15);
                seen += 1;
            }
        }
        assert!(seen > 3 && game.faults().is_empty(), "{height}: {seen}");
    }
}

#[test]
fn a_clip_that_cannot_be_used_is_reported_once_and_the_rest_play() {
    for cause in ["no clip `Leap`", "moves none of its bones", "the end of a contact"] {
        let mut game = game();
        let (_, model, _) = dressed(&mut game);
        let (walk, empty) = (
            walk(&mut game),
            game.world_mut().resource_mut::<Assets<AnimationClip>>().add(AnimationClip::default()),
        );
        let clips = RigClips::default().with_clip("walk", walk.clone(), None);
        game.edit(model).insert(match cause {
            "no clip `Leap`" => clips.with_named("vault", "Leap", None),
            "moves none of its bones" => clips.with_clip("vault", empty, None),
            _ => clips.with_clip(
                "vault",
                walk,
                Some(Clip::lasting(9.0).with_contact(Part::LeftFoot, 0.5, 2.0)),
            ),
        });
        game.frames(5);
        game.assert_one_fault(model, &[cause, "`vault`"]);
        assert!(game.get::<Rig>(model).animator().unwrap().clip("walk").is_some());
    }
}
