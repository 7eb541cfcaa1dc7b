//! Edits that keep an input well formed, which edits of bytes seldom do.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The ends of the formats' ranges and of the types behind them, and some ordinary values.
const NUMBERS: &str = "0 1 2 3 4 5 6 10 90 100 255 256 1000 10000 36000 65535 86400 1000000 30000000 \
    1000000000 4294967295 4294967296 68719476736 9223372036854775807 18446744073709551615 -1 -90 \
    -10000 -1000000000 -9223372036854775808 -0.0 0.5 0.05 0.01 0.001 1e-6 1e-9 1e-300 1e15 1e38 \
    1e200 -1e308 nan inf";

/// Changes a number or a line. `None` leaves this turn to libFuzzer's own edits.
pub fn text(text: &[u8], seed: u32) -> Option<Vec<u8>> {
    let random = &mut Pcg32::seed_from_u64(seed.into());
    let replaced =
        |range: &Range<usize>, new: &[u8]| [&text[..range.start], new, &text[range.end..]].concat();
    let mut numbers = runs(text, |byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte));
    numbers.retain(|run| matches!(text[run.start], b'0'..=b'9' | b'-'));
    let lines = runs(text, |byte| byte != b'\n');
    let (number, line) = (numbers.choose(random)?, lines.choose(random)?);
    Some(match random.random_range(0..12) {
        0..4 => replaced(number, NUMBERS.split(' ').collect::<Vec<_>>().choose(random)?.as_bytes()),
        4 => replaced(number, &text[numbers.choose(random)?.clone()]),
        5 => replaced(line, b""),
        6 => {
            let other = &text[lines.choose(random)?.clone()];
            replaced(&(line.start..line.start), &[other, b"\n"].concat())
        }
        _ => return None,
    })
}

const FLOATS: [f64; 9] = [0.0, -1.0, 1e-30, 1e4, -1e9, 3e38, 1e300, f64::INFINITY, f64::NAN];

/// Takes some place to be a varint, and replaces it with one that may be of another length: a whole
/// number, or a word of a move's memory. `None` leaves this turn to libFuzzer's own edits.
pub fn binary(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let random = &mut Pcg32::seed_from_u64(seed.into());
    let start = random.random_range(0..=bytes.len());
    let end = start + bytes[start..].iter().position(|&byte| byte < 0x80)? + 1;
    let [low, high] = [*FLOATS.choose(random)?, *FLOATS.choose(random)?];
    let mut word = match random.random_range(0..8) {
        0 => low.to_bits(),
        1 => u64::from((low as f32).to_bits()) | u64::from((high as f32).to_bits()) << 32,
        2 => u64::MAX >> random.random_range(0..64),
        _ => return None,
    };
    let mut edited = bytes[..start].to_vec();
    while word >= 0x80 {
        edited.push(word as u8 | 0x80);
        word >>= 7;
    }
    Some([&edited, &[word as u8][..], &bytes[end..]].concat())
}

fn runs(text: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let chunks = text.chunk_by(|&a, &b| belongs(a) == belongs(b));
    chunks
        .filter_map(|chunk| {
            end += chunk.len();
            belongs(chunk[0]).then_some(end - chunk.len()..end)
        })
        .collect()
}
