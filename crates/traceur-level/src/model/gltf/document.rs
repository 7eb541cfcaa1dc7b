//! The part of glTF's JSON that geometry needs. Whatever else is there is not even checked.

use std::collections::BTreeMap;

use gltf_json::buffer::View;
use gltf_json::validation::USize64;
use gltf_json::{Accessor, Buffer};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::error::{Error, Result};

pub(crate) type Extensions = BTreeMap<String, IgnoredAny>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Document {
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Lean<Accessor, Extensions>>,
    pub buffer_views: Vec<Lean<View, ViewExtensions>>,
    pub buffers: Vec<Lean<Buffer, IgnoredAny>>,
}

/// An object of `gltf-json`, less the free-form values that it would keep as trees. Those can take
/// a gigabyte more, within the limits on the JSON.
#[derive(Deserialize)]
pub(crate) struct Lean<T, E: Default> {
    #[serde(flatten)]
    pub core: T,
    #[serde(default)]
    pub extensions: E,
    #[serde(default, rename = "min")]
    _min: IgnoredAny,
    #[serde(default, rename = "max")]
    _max: IgnoredAny,
    #[serde(default, rename = "extras")]
    _extras: IgnoredAny,
}

/// The numbers that `gltf-json` cuts to 32 bits with no error. This is read only to refuse larger ones.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Widths {
    accessors: Vec<Narrow>,
    buffer_views: Vec<Narrow>,
}

/// Those of a buffer view, an accessor or a part of a sparse one.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Narrow {
    buffer: u32,
    buffer_view: Option<u32>,
    component_type: u32,
    sparse: Option<Box<Narrow>>,
    indices: Option<Box<Narrow>>,
    values: Option<Box<Narrow>>,
}

/// Read first, since other versions lay the rest out differently.
#[derive(Deserialize)]
pub(crate) struct Header {
    pub asset: Asset,
}

#[derive(Deserialize)]
pub(crate) struct Asset {
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<[f64; 16]>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(crate) struct Instancing {
    pub attributes: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
pub(crate) struct Mesh {
    #[serde(default)]
    pub primitives: Vec<Primitive>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub mode: Option<u64>,
    pub targets: Vec<IgnoredAny>,
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub(crate) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
    #[serde(flatten)]
    pub others: Extensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Draco {
    pub buffer_view: usize,
    /// The ids that they have in the compressed data.
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
pub(crate) struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Default, Deserialize)]
pub(crate) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Meshopt>,
    #[serde(flatten)]
    pub others: Extensions,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Meshopt {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

/// A count or an offset. One that memory cannot hold stays out of every range.
pub(crate) fn size(number: impl Into<Option<USize64>>) -> usize {
    number.into().map_or(0, |number| number.0.try_into().unwrap_or(usize::MAX))
}

/// Follows an index from one part of the document to another.
pub(crate) fn lookup<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    items.get(index).ok_or_else(|| {
        let count = items.len();
        Error::new(format!("{what} index {index} is out of range: the file has {count}"))
    })
}
