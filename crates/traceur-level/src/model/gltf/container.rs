//! Finds the JSON and the binary chunk of a `.gltf` or `.glb` file.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::{Document, Header, Widths};
use crate::error::{Result, bail, excerpt};
use crate::model::check_count;
use crate::{Error, limits, text};

const HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub(crate) fn open(bytes: &[u8]) -> Result<(Document, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    check_count(json.len(), limits::TEXT_BYTES as usize, "bytes of JSON")?;
    let json = text::lines(json);
    check_count(json.matches('{').count(), limits::OBJECTS, "JSON objects")?;
    check_count(json.matches([',', '[']).count(), limits::JSON_VALUES, "JSON values")?;
    // Some exporters pad the JSON chunk with zeros rather than spaces.
    let json = json.trim_end_matches('\0');
    if !json.trim_start().starts_with('{') {
        bail!("starts with neither a GLB header nor JSON; it is truncated, empty or not glTF");
    }
    let version = parse::<Header>(json)?.asset.version;
    if version.split('.').next() != Some("2") {
        bail!("is glTF {}; export it as glTF 2.0", excerpt(&version));
    }
    parse::<Widths>(json)?;
    Ok((parse(json)?, binary))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    // The first error is the one to report, since only it has a line.
    serde_json::from_str(json).or_else(|cause| tidied(json).ok_or(cause)).map_err(|cause| {
        let fault = if cause.is_eof() { "truncated" } else { "not valid glTF" };
        Error::new(format!("the JSON is {fault}: {cause}"))
    })
}

/// glTF lets an index or a count be written `4.0` or `4e0`, which serde refuses, and `extras` be
/// anything, which `gltf-json` may.
fn tidied<T: DeserializeOwned>(json: &str) -> Option<T> {
    let mut tree: Value = serde_json::from_str(json).ok()?;
    let mut pending = vec![&mut tree];
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => {
                fields.remove("extras");
                pending.extend(fields.values_mut());
            }
            _ => {
                if let Some(whole) = value.as_f64().filter(|&it| f64::from(it as u32) == it) {
                    *value = (whole as u32).into();
                }
            }
        }
    }
    serde_json::from_value(tree).ok()
}

fn split_glb(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let (version, length) = (word(bytes, 4)?, word(bytes, 8)?);
    if version != 2 {
        bail!("is GLB version {version}; export it as glTF 2.0");
    }
    if length > bytes.len() {
        bail!("is truncated: it has {} of the {length} bytes in its header", bytes.len());
    }
    let (mut json, mut binary) = (None, None);
    let mut rest = bytes.get(HEADER_BYTES..length).unwrap_or_default();
    while let Some((header, body)) = rest.split_at_checked(CHUNK_HEADER_BYTES) {
        let Some((chunk, after)) = body.split_at_checked(word(header, 0)?) else {
            bail!("is truncated: a chunk runs past the end of the file");
        };
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = after;
    }
    let json = json.ok_or_else(|| Error::new("has no JSON chunk"))?;
    Ok((json, binary))
}

fn word(bytes: &[u8], at: usize) -> Result<usize> {
    match bytes.get(at..).and_then(<[u8]>::first_chunk) {
        Some(&word) => Ok(u32::from_le_bytes(word) as usize),
        None => bail!("is truncated inside its header"),
    }
}
