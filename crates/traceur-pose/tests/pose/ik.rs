use rand::{Rng, SeedableRng};
use traceur::glam::{DVec3, dvec3};
use traceur_pose::{Cycle, Error, Limb};

#[test]
fn a_limb_keeps_its_bones_meets_its_target_and_bends_toward_its_pole() {
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    for _ in 0..2000 {
        let [root, way, pole] = [(); 3].map(|()| DVec3::from_array(random.random()) - 0.5);
        let target = root + way.normalize() * random.random_range(0.11..0.88);
        let limb = Limb::reach(root, [0.5, 0.4], target, pole);
        assert!(limb.end.distance(target) < 1e-9);
        assert!(
            (limb.middle.distance(root) - 0.5).abs() < 1e-9
                && (limb.middle.distance(target) - 0.4).abs() < 1e-9
        );
        assert!((limb.middle - root).reject_from(way).angle_between(pole.reject_from(way)) < 1e-4);

        let animated = Limb::reach(root, [0.5, 0.4], root + pole, way);
        let [upper, lower] = limb.rotations_from(&animated);
        let end =
            root + upper * (animated.middle - root) + lower * (animated.end - animated.middle);
        assert!(end.distance(target) < 1e-6);
    }
}

#[test]
fn a_knee_does_not_snap_straight() {
    let knee = |millimetres: i32| {
        Limb::reach(DVec3::ZERO, [0.5; 2], DVec3::NEG_Y * f64::from(millimetres) * 1e-3, DVec3::X)
            .middle
    };
    // A hard solver moves the knee 22 mm in the last millimetre.
    assert!((900..1200).all(|at| knee(at).distance(knee(at + 1)) < 3e-3));
    assert!(knee(1200).x < 0.01);
}

#[test]
fn degenerate_limbs_are_finite() {
    let points = [
        DVec3::ZERO,
        DVec3::Y,
        DVec3::NAN,
        DVec3::INFINITY,
        DVec3::MAX,
        DVec3::splat(1e-300),
        DVec3::splat(1e99),
    ];
    for lengths in [[0.0; 2], [0.0, 1.0], [1.0; 2], [f64::NAN, -1.0], [1e-300; 2], [f64::MAX, 1e99]]
    {
        for (root, target, pole) in
            (0..343).map(|n| (points[n % 7], points[n / 7 % 7], points[n / 49]))
        {
            let limb = Limb::reach(root, lengths, target, pole);
            assert!(
                (limb.root + limb.middle + limb.end).is_finite(),
                "{lengths:?} {root} {target} {pole}"
            );
            assert!(
                limb.rotations_from(&Limb::default()).iter().all(|rotation| rotation.is_finite())
            );
        }
    }
}

#[test]
fn a_cycle_is_found_from_its_ankles() {
    // Down for 0.6 of a two-second cycle, going back at 0.5 m/s.
    let ankle = |phase: f64| {
        if phase < 0.6 { dvec3(0.0, 0.0, -phase) } else { dvec3(0.0, 0.1, 1.5 * (phase - 1.0)) }
    };
    let ankles: Vec<_> = (0..100)
        .map(|n| [75, 25].map(|shift| ankle(f64::from((n + shift) % 100) / 100.0)))
        .collect();
    let cycle = Cycle::measure(&ankles, 2.0, DVec3::Y, DVec3::Z).unwrap();
    let stride = cycle.stride(1.0, 4.0);
    assert!((cycle.speed() - 0.5).abs() < 1e-9 && (stride.stance - 0.6).abs() < 1e-9);
    assert_eq!((stride.phases, stride.period), ([0.25, 0.75], 0.5));
    assert_eq!(
        Cycle::measure(&[[DVec3::ZERO; 2]; 9], 1.0, DVec3::Y, DVec3::Z),
        Err(Error::NoStride)
    );
}
