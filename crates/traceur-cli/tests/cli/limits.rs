//! Options and routes that ask for too much.

use crate::{Folder, WALK};

#[test]
fn too_much_work_is_refused_by_name_before_it_starts() {
    let folder = Folder::new();
    folder.write(
        "fast.toml",
        &format!("tick_rate = 1000\nstation = [{{ name = 'a', position = [0, 0, 0] }}]{WALK}"),
    );
    folder.write("waits.toml", "station = [{ name = 'a', legs = [{ wait = 3600 }] }]");
    folder.write("legs.toml", &format!("station = [{}]", "{ name = 'a' },".repeat(6000)));
    folder.write("large.toml", &"#\n".repeat(2 << 20));
    for (arguments, cause) in [
        ("soak --characters 50000", "number of characters"),
        ("soak --characters 1000 --seconds 86400", "seconds times characters"),
        ("soak --characters 1 --seconds 86400 --tick-rate 10000", "ticks times characters"),
        ("netsim --clients 1000 --seconds 86400", "ticks times characters"),
        ("netsim fast.toml --clients 1000 --rtt 10000", "messages under way"),
        ("pilot fast.toml --route waits.toml", "ticks that a route waits"),
        ("pilot fast.toml --route legs.toml", "stations and legs"),
        ("pilot fast.toml --route large.toml", "size in bytes"),
    ] {
        let error = folder.traceur(arguments, 2).err;
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}
