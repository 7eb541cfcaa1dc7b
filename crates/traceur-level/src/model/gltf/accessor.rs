//! Reads an accessor's elements where they lie, so that a false count allocates nothing.

use gltf_json::Index;
use gltf_json::accessor::sparse::Sparse;
use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::View;
use gltf_json::validation::Checked::Valid;

use super::buffers::Buffers;
use super::document::{lookup, size};
use crate::error::{Result, bail};

fn read(component: ComponentType, b: &[u8], normalized: bool) -> f64 {
    let (value, full_scale): (f64, f64) = match component {
        ComponentType::I8 => (b[0].cast_signed().into(), i8::MAX.into()),
        ComponentType::U8 => (b[0].into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
        ComponentType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        ComponentType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
    };
    if normalized { (value / full_scale).max(-1.0) } else { value }
}

/// Elements of `N` components, all known to lie inside `bytes`.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(
        buffers: &'a Buffers,
        view: Index<View>,
        offset: usize,
        count: usize,
        component: ComponentType,
    ) -> Result<Self> {
        let (bytes, stride) = buffers.view(view.value())?;
        let size = N * component.size();
        let stride = stride.filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            bail!("a stride of {stride} bytes is less than an element's {size}");
        }
        let span = (count.checked_sub(1))
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let Some(bytes) = bytes.get(offset..offset.saturating_add(span)) else {
            bail!(
                "a count of {count} from byte {offset} is out of range: buffer view {view} has {} bytes",
                bytes.len()
            );
        };
        Ok(Self { bytes, stride, component })
    }

    fn get(&self, index: usize, normalized: bool) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        let size = self.component.size();
        std::array::from_fn(|i| read(self.component, &element[i * size..], normalized))
    }
}

pub(crate) struct Accessor<'a, const N: usize> {
    index: usize,
    count: usize,
    normalized: bool,
    dense: Option<Elements<'a, N>>,
    /// The elements that are replaced, in order, and their values.
    sparse: Option<(Vec<u32>, Elements<'a, N>)>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub(crate) fn open(buffers: &'a Buffers, index: usize) -> Result<Self> {
        let json = lookup(&buffers.document.accessors, index, "accessor")?;
        (buffers.check_extensions(&json.extensions))
            .and_then(|()| Self::new(buffers, index, &json.core))
            .map_err(|error| error.within(format!("accessor {index}")))
    }

    fn new(buffers: &'a Buffers, index: usize, json: &gltf_json::Accessor) -> Result<Self> {
        let wanted = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][N - 1];
        if json.type_ != Valid(wanted) {
            bail!("its type must be {}", format!("{wanted:?}").to_uppercase());
        }
        let Valid(component) = json.component_type else {
            bail!("its component type is not one of glTF's");
        };
        if json.buffer_view.is_none() && json.sparse.is_none() {
            bail!("it has no data");
        }
        let (offset, count, component) = (size(json.byte_offset), size(json.count), component.0);
        let dense = json.buffer_view.map(|it| Elements::new(buffers, it, offset, count, component));
        let sparse = json.sparse.as_ref().map(|it| Self::sparse(buffers, it, count, component));
        let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
        Ok(Self { index, count, normalized: json.normalized, dense, sparse })
    }

    fn sparse(
        buffers: &'a Buffers,
        Sparse { count, indices, values, .. }: &Sparse,
        elements: usize,
        component: ComponentType,
    ) -> Result<(Vec<u32>, Elements<'a, N>)> {
        let Valid(index_type) = indices.component_type else {
            bail!("its sparse indices must be of an unsigned type");
        };
        let (view, offset, count) = (indices.buffer_view, size(indices.byte_offset), size(*count));
        let indices = Elements::<1>::new(buffers, view, offset, count, index_type.0)?;
        let mut replaced = Vec::new();
        for index in (0..count).map(|i| indices.get(i, false)[0] as u32) {
            if index as usize >= elements || replaced.last() >= Some(&index) {
                bail!("sparse index {index} is out of range or out of order");
            }
            replaced.push(index);
        }
        let (view, offset) = (values.buffer_view, size(values.byte_offset));
        Ok((replaced, Elements::new(buffers, view, offset, count, component)?))
    }

    pub(crate) fn get(&self, element: usize) -> Result<[f64; N]> {
        let Self { index, count, normalized, .. } = *self;
        if element >= count {
            bail!("index {element} is out of range: accessor {index} has {count} elements");
        }
        let replaced = self.sparse.as_ref().and_then(|(indices, values)| {
            Some(values.get(indices.binary_search(&element.try_into().ok()?).ok()?, normalized))
        });
        let value = replaced
            .or_else(|| Some(self.dense.as_ref()?.get(element, normalized)))
            .unwrap_or([0.0; N]);
        if !value.iter().all(|component| component.is_finite()) {
            bail!("element {element} of accessor {index} is not finite: {value:?}");
        }
        Ok(value)
    }
}
