//! The bytes behind buffer views. Only those that geometry asks for are loaded or decoded.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use meshoptimizer_rs::codec::{self, Filter, Mode};
use percent_encoding::percent_decode_str;

use super::document::{Document, Extensions, Lean, Meshopt, lookup, size};
use crate::Error;
use crate::bundle::Store;
use crate::error::{Result, bail, excerpt};
use crate::limits::MODEL_BYTES;

/// Meshopt spends at least two bits on a block of 256 bytes, so a larger claim is false.
const BEST_MESHOPT_RATIO: usize = 1024;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(crate) struct Buffers<'a> {
    pub document: &'a Document,
    store: Store<'a>,
    folder: &'a Path,
    binary_chunk: Option<&'a [u8]>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    decoded: Vec<OnceCell<Vec<u8>>>,
    /// The bytes in memory so far. Many buffers may name one file, and many views unpack one buffer.
    held: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub(crate) fn new(
        document: &'a Document,
        binary_chunk: Option<&'a [u8]>,
        store: Store<'a>,
        folder: &'a Path,
        file_bytes: usize,
    ) -> Self {
        Self {
            document,
            store,
            folder,
            binary_chunk,
            loaded: vec![OnceCell::new(); document.buffers.len()],
            decoded: vec![OnceCell::new(); document.buffer_views.len()],
            held: Cell::new(file_bytes as u64),
        }
    }

    /// The buffers that are files of their own, whether geometry needs them or not.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let uris = self.document.buffers.iter().filter_map(|buffer| buffer.core.uri.as_deref());
        uris.filter(|uri| !uri.starts_with("data:")).map(|uri| self.path_of(uri)).collect()
    }

    /// A view's bytes and its stride, if it states one.
    pub(crate) fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let Lean { core: view, extensions, .. } =
            lookup(&self.document.buffer_views, index, "buffer view")?;
        self.check_extensions(&extensions.others)?;
        let bytes = match &extensions.meshopt {
            Some(meshopt) => cached(&self.decoded[index], || self.decode(meshopt)),
            None => self.slice(view.buffer.value(), size(view.byte_offset), size(view.byte_length)),
        };
        let bytes = bytes.map_err(|error| error.within(format!("buffer view {index}")))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    /// Refuses a required extension on an object that holds geometry, where it may change the data.
    pub(crate) fn check_extensions(&self, extensions: &Extensions) -> Result<()> {
        let required = &self.document.extensions_required;
        let matters = |name: &&String| !name.contains("_materials_") && required.contains(name);
        match extensions.keys().find(matters) {
            Some(name) => Err(unsupported(name)),
            None => Ok(()),
        }
    }

    /// The size of a buffer that is a file of its own, and 0 for any other.
    pub(crate) fn bytes_beside(&self, index: usize) -> Result<usize> {
        match &lookup(&self.document.buffers, index, "buffer")?.core.uri {
            Some(uri) if !uri.starts_with("data:") => Ok(self.buffer(index)?.len()),
            _ => Ok(0),
        }
    }

    fn slice(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = self.buffer(buffer)?;
        match bytes.get(offset..offset.saturating_add(length)) {
            Some(slice) => Ok(slice),
            None => bail!(
                "{length} bytes from byte {offset} are out of range: buffer {buffer} has {}",
                bytes.len()
            ),
        }
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let buffer = &lookup(&self.document.buffers, index, "buffer")?.core;
        let (bytes, name) = match (&buffer.uri, self.binary_chunk) {
            (Some(uri), _) => (cached(&self.loaded[index], || self.load(uri))?, uri.as_str()),
            (None, Some(chunk)) if index == 0 => (chunk, "the binary chunk"),
            (None, _) => bail!("buffer {index} has neither a URI nor a binary chunk"),
        };
        if bytes.len() < size(buffer.byte_length) {
            bail!(
                "buffer {index} ({}) is truncated: it has {} of its {} bytes",
                excerpt(name),
                bytes.len(),
                buffer.byte_length.0
            );
        }
        Ok(bytes)
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some(rest) = uri.strip_prefix("data:") {
            let (media_type, data) = rest.split_once(',').unwrap_or((rest, ""));
            let data: Vec<u8> = percent_decode_str(data).collect();
            if !media_type.ends_with(";base64") {
                return Ok(data);
            }
            let broken = |cause| Error::new(format!("a data URI is not valid base64: {cause}"));
            return BASE64.decode(data).map_err(broken);
        }
        if uri.contains("://") {
            bail!("`{}` is a URL; put the buffer beside the file", excerpt(uri));
        }
        let path = self.path_of(uri);
        let read = (self.hold(self.store.size(&path).unwrap_or(0)))
            .and_then(|()| self.store.read(&path, MODEL_BYTES).map(Vec::from));
        read.map_err(|error| error.within(path.display()))
    }

    fn path_of(&self, uri: &str) -> PathBuf {
        let decoded = self.store.resolve(self.folder, &percent_decode_str(uri).decode_utf8_lossy());
        // Some exporters leave a per cent sign in a name as it is.
        let literal = self.store.resolve(self.folder, uri);
        let exists = |path| self.store.size(path).is_some();
        if !exists(&decoded) && exists(&literal) { literal } else { decoded }
    }

    fn hold(&self, bytes: u64) -> Result<()> {
        self.held.set(self.held.get().saturating_add(bytes));
        if self.held.get() > MODEL_BYTES {
            bail!("the model and its unpacked buffers pass the limit of {MODEL_BYTES} bytes");
        }
        Ok(())
    }

    fn decode(&self, meshopt: &Meshopt) -> Result<Vec<u8>> {
        let source = self.slice(meshopt.buffer, meshopt.byte_offset, meshopt.byte_length)?;
        let (count, stride) = (meshopt.count, meshopt.byte_stride);
        if count.saturating_mul(stride) / BEST_MESHOPT_RATIO > source.len() {
            bail!("a count of {count} cannot come from {} bytes of meshopt data", source.len());
        }
        self.hold(count.saturating_mul(stride) as u64)?;
        let workspace = &mut Default::default();
        let mut decode = || {
            let mode = Mode::parse(&meshopt.mode)?;
            let filter = Filter::parse(meshopt.filter.as_deref().unwrap_or("NONE"))?;
            if mode != Mode::Attributes {
                return codec::decode_buffer_view(mode, filter, count, stride, source, workspace);
            }
            // Taken in two steps, since `decode_buffer_view` refuses the KHR extension's newer codec.
            let mut bytes = codec::decode_vertex_buffer(count, stride, source, workspace)?;
            match filter {
                Filter::None => {}
                Filter::Octahedral => {
                    codec::decode_filter_oct(&mut bytes, count, stride, workspace)?
                }
                Filter::Quaternion => {
                    codec::decode_filter_quat(&mut bytes, count, stride, workspace)?
                }
                Filter::Exponential => {
                    codec::decode_filter_exp(&mut bytes, count, stride, workspace)?
                }
            }
            Ok(bytes)
        };
        decode().map_err(|cause| Error::new(format!("the meshopt data is corrupt: {cause}")))
    }
}

fn unsupported(extension: &str) -> Error {
    let name = excerpt(extension);
    Error::new(format!(
        "the geometry needs the extension {name}, which is not supported; export without it"
    ))
}

fn cached(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    if let Some(bytes) = cell.get() {
        return Ok(bytes);
    }
    let bytes = make()?;
    Ok(cell.get_or_init(|| bytes))
}
