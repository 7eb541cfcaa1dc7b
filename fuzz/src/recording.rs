//! Recordings. An input is a whole file, or else a list of blocks that are given their checksums.

use traceur_lab::replay;
use traceur_net::Fingerprint;
use traceur_net::recording::{Playback, Recorder};

use crate::fixtures::{self, SEPARATOR, items};
use crate::network;

const START: &[u8] = b"TRACEUR-RECORDING\x01\0\0\0";
const STORED: &[u8] = include_bytes!("../../crates/traceur-net/tests/network/version-1.recording");

pub fn check(input: &[u8]) {
    let file = if input.starts_with(b"TRACEUR") { input.to_vec() } else { sealed(input) };
    let Ok(playback) = Playback::open(&file[..]) else { return };
    let report = replay(playback, Some(fixtures::arena()), Some(&mut std::io::sink()));
    std::hint::black_box(report.map(|report| report.to_string()).ok());
}

fn sealed(blocks: &[u8]) -> Vec<u8> {
    let mut file = START.to_vec();
    for block in items(blocks) {
        let checksum = Fingerprint::default().with(block).value() as u32;
        file.extend([block.len() as u32, checksum].map(u32::to_le_bytes).as_flattened());
        file.extend(block);
    }
    file
}

fn unsealed(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut blocks) = (&file[START.len()..], Vec::new());
    while let Some((&[a, b, c, d, ..], after)) = rest.split_first_chunk::<8>() {
        let block;
        (block, rest) = after.split_at(u32::from_le_bytes([a, b, c, d]) as usize);
        blocks.push(block);
    }
    blocks.join(SEPARATOR)
}

pub fn seeds() -> Vec<Vec<u8>> {
    let arena = fixtures::arena();
    let mut recorder = Recorder::new(Vec::new(), &network::server(&arena), &arena, "").unwrap();
    // Past the last saved state, so that the players start as they join and play the same again.
    network::traffic(fixtures::states().len(), |server, arena| {
        recorder.record(server, arena).unwrap()
    });
    let newest = recorder.finish().unwrap();
    vec![STORED.into(), unsealed(STORED), unsealed(&newest), newest]
}
