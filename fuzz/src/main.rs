//! Every fuzz target in one binary, which `fuzz/run` builds and starts.
//!
//! `FUZZ_TARGET` names the target. Its seeds are written to `corpus` in `FUZZ_FOLDER`, if that is set.
#![no_main]

mod fixtures;
mod gltf;
mod levels;
mod mutate;
mod network;
mod play;
mod recording;
mod scenes;
mod state;
mod transport;

// The transport's tests have the match and the checks.
#[path = "../../crates/traceur-net/tests/network/udp/havoc.rs"]
mod havoc;
#[path = "../../crates/traceur-net/tests/network/udp/switch.rs"]
mod switch;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

struct Target {
    /// Panics if the product mishandles the input.
    check: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
    mutate: fn(&[u8], u32) -> Option<Vec<u8>>,
}

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let text = |check, seeds| Target { check, seeds, mutate: mutate::text };
    let binary = |check, seeds| Target { check, seeds, mutate: mutate::binary };
    match env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set").as_str() {
        "gltf" => text(gltf::check, gltf::seeds),
        "obj" => text(levels::check_obj, levels::obj_seeds),
        "map" => text(levels::check_map, levels::map_seeds),
        "scene" => text(scenes::check_scene, scenes::scene_seeds),
        "tuning" => text(scenes::check_tuning, scenes::tuning_seeds),
        "route" => text(scenes::check_route, scenes::route_seeds),
        "ladder" => text(scenes::check_ladder, scenes::ladder_seeds),
        "state" => binary(state::check, state::seeds),
        "server" => binary(network::check_server, network::server_seeds),
        "client" => binary(network::check_client, network::client_seeds),
        "datagrams" => binary(transport::check_datagrams, transport::seeds),
        "transport" => binary(transport::check, transport::seeds),
        "token" => binary(transport::check_token, transport::token_seeds),
        "recording" => binary(recording::check, recording::seeds),
        other => panic!("there is no target `{other}`"),
    }
});

fn write_seeds() {
    let Some(folder) = env::var_os("FUZZ_FOLDER") else { return };
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("corpus/seed-{number}")), seed).unwrap();
    }
}

fuzz_target!(init: write_seeds(), |input: &[u8]| (TARGET.check)(input));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match (TARGET.mutate)(&data[..size], seed).filter(|edited| edited.len() <= max_size) {
        Some(edited) => {
            data[..edited.len()].copy_from_slice(&edited);
            edited.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});
