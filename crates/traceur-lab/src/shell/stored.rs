//! Tells from a file's name and first bytes whether an output may take its place.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use traceur_level::text::decode;

/// The endings of levels, of their usual buffers, and of scenes, tunings and routes.
const LEVEL_ENDINGS: [&str; 6] = ["bin", "glb", "gltf", "map", "obj", "toml"];
/// How many bytes of a file are looked at. An overlay's JSON ends well before.
const HEAD_BYTES: u64 = 64 << 10;
/// A key is this many bytes, of any value.
const KEY_BYTES: usize = 32;

/// An output that looks like a stored file, and so may only replace an earlier one of its own kind.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Renewable {
    /// A scene from `traceur reach`, which starts with [`Self::PROOF_MARK`].
    Proof,
    /// A list of off-mesh links.
    Links,
    /// The model of what can be reached.
    Overlay,
}

impl Renewable {
    /// A proof's first line.
    pub const PROOF_MARK: &str = "# A proof from `traceur reach`. Play it with `traceur run`.\n";

    /// Whether the path leads to a file of this kind.
    pub fn is_at(self, path: &Path) -> bool {
        path.is_file() && head(path).is_ok_and(|head| self.starts(&head))
    }

    fn starts(self, head: &[u8]) -> bool {
        let text = decode(head);
        match self {
            Self::Proof => text.lines().next() == Self::PROOF_MARK.lines().next(),
            Self::Links => text == "[]" || text.starts_with(r#"[{"start":"#),
            Self::Overlay => {
                text.starts_with("glTF") && text.contains(r#""generator":"traceur reach""#)
            }
        }
    }

    fn other_kind(self) -> &'static str {
        match self {
            Self::Proof => "a file that is not a proof",
            Self::Links => "a file that is not a list of links",
            Self::Overlay => "a file that is not an overlay",
        }
    }
}

/// Refuses if an output at `path` would cost more than an earlier output, or plain text.
pub(super) fn check_replaceable(path: &Path, own: Option<Renewable>) -> io::Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let head = head(path)?;
    let lost = match own {
        _ if head.is_empty() => None,
        Some(own) => (!own.starts(&head)).then(|| own.other_kind()),
        None => stored_kind(path, &head),
    };
    let refusal = |lost| format!("it would replace {lost}; choose another name, or remove it");
    lost.map_or(Ok(()), |lost| Err(io::Error::other(refusal(lost))))
}

fn head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// Stored files may have any name, and may be damaged, so their look counts and not their validity.
fn stored_kind(path: &Path, head: &[u8]) -> Option<&'static str> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = decode(head);
    // The last character may have been cut in two.
    let is_binary = (text.chars().rev().skip(1))
        .any(|c| c == char::REPLACEMENT_CHARACTER || c.is_ascii_control() && !c.is_whitespace());
    Some(match head {
        _ if LEVEL_ENDINGS.iter().any(|it| ending == *it) => "a level or scene file",
        _ if head.starts_with(b"TRACEUR-RECORDING") => "a recording",
        _ if head.starts_with(b"TRCS") => "a saved state",
        _ if head.starts_with(b"\x89PNG") => return (ending != "png").then_some("a picture"),
        _ if head.len() == KEY_BYTES => "what may be a key",
        _ if is_toml_or_list(&text) => "what may be a scene, tuning, route or ladder",
        _ if is_binary => "binary data, such as a token or a model's buffer",
        _ => return None,
    })
}

/// Whether it starts with a comment, a table's header, a JSON list, or a key and `=`.
fn is_toml_or_list(text: &str) -> bool {
    let is_of_key = |c: char| c.is_alphanumeric() || "_-.'\" \t".contains(c);
    let text = text.trim_start();
    text.starts_with(['#', '[']) || text.trim_start_matches(is_of_key).starts_with('=')
}
