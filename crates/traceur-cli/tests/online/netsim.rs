//! `traceur netsim`.

use crate::{Folder, number};

#[test]
fn a_poor_link_costs_no_press_and_a_steady_one_no_correction() {
    let folder = Folder::new();
    for (link, most) in [("--jitter 30 --loss 5", 1.0), ("--jitter 0 --loss 0", 0.0)] {
        let report = folder.json(
            &format!("netsim yard.toml --clients 8 --seconds 120 --rtt 150 {link} --seed 1"),
            0,
        );
        assert!(number(&report["corrections"]) <= most * 16.0, "{report}");
        assert!(
            number(&report["presses_sent"]) > 1000.0
                && report["presses_sent"] == report["presses_applied"]
        );
        let moves = report["moves"].as_object().unwrap();
        assert!(moves.len() == 12 && moves.values().all(|count| number(count) > 0.0), "{report}");
    }
}

#[test]
fn an_outage_on_an_awful_link_is_over_within_a_second() {
    for seed in 0..3 {
        let report = Folder::new().json(&format!("netsim yard.toml --seconds 10 --rtt 400 --jitter 30 --loss 20 --outage 2 --seed {seed}"), 0);
        assert!(
            number(&report["corrections"]) > 0.0 && number(&report["recovery_seconds"]) <= 1.0,
            "{report}"
        );
    }
}

#[test]
fn sixty_four_in_view_cost_at_most_24_kb_a_second() {
    let report = Folder::new().json(
        "netsim yard.toml --clients 64 --seconds 5 --rtt 150 --jitter 30 --loss 5 --contact",
        0,
    );
    assert!(
        (10_000.0..=24_000.0).contains(&number(&report["bytes_per_client_per_second"])),
        "{report}"
    );
    assert!(number(&report["corrections"]) > 0.0, "they meet");
}

#[test]
fn solids_that_come_and_go_and_falls_are_predicted() {
    let folder = Folder::new();
    let floor = |when| format!("[[solid]]\nshape = 'box'\nsize = [9, 1, 9]\n{when}\n");
    let floors = ["remove_at = 3", "appear_at = 3\nremove_at = 6.01", "appear_at = 14"].map(floor);
    folder.write("blinking.toml", &floors.concat());
    assert_eq!(
        folder.json("netsim blinking.toml --seconds 20 --rtt 400 --jitter 30 --loss 20", 0)["corrections"],
        0
    );
}

#[test]
fn a_seed_repeats_and_bad_options_are_named() {
    let folder = Folder::new();
    let run = |seed| folder.json(&format!("netsim --seconds 3 --rtt 90 --loss 9 --seed {seed}"), 0);
    assert!(run(1) == run(1) && run(1) != run(2));
    assert_eq!(folder.json("netsim --seconds 1 --loss 100", 1)["passed"], false);
    folder.fails_with("netsim --loss 101", "between 0 and 100");
    folder.fails_with("netsim --clients 0", "number of clients");
    folder.fails_with("netsim --rtt -1", "round trip");
    folder.fails_with("netsim --jitter NaN", "jitter");
}
