//! Reads an accessor's elements where they lie, so that a false count allocates nothing.

use super::buffers::Buffers;
use super::document::{self, lookup};
use crate::error::{Result, bail, excerpt};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => bail!("{code} is not a component type"),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, b: &[u8], normalized: bool) -> f64 {
        let (value, full_scale): (f64, f64) = match self {
            Self::I8 => (b[0].cast_signed().into(), i8::MAX.into()),
            Self::U8 => (b[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
            Self::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        };
        if normalized { (value / full_scale).max(-1.0) } else { value }
    }
}

/// Elements of `N` components, all known to lie inside `bytes`.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: Component,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(
        buffers: &'a Buffers,
        view: usize,
        offset: usize,
        count: usize,
        code: u32,
    ) -> Result<Self> {
        let component = Component::from_code(code)?;
        let (bytes, stride) = buffers.view(view)?;
        let size = N * component.bytes();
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
        Ok(Self { bytes, stride, count, component })
    }

    fn get(&self, index: usize, normalized: bool) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        let size = self.component.bytes();
        std::array::from_fn(|i| self.component.read(&element[i * size..], normalized))
    }
}

impl Elements<'_, 1> {
    /// Where a value is, in elements that increase.
    fn position(&self, value: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle, false)[0] as usize).cmp(&value) {
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

pub(crate) struct Accessor<'a, const N: usize> {
    index: usize,
    pub count: usize,
    normalized: bool,
    dense: Option<Elements<'a, N>>,
    sparse: Option<(Elements<'a, 1>, Elements<'a, N>)>,
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub(crate) fn open(buffers: &'a Buffers, index: usize) -> Result<Self> {
        let json = lookup(&buffers.document.accessors, index, "accessor")?;
        Self::new(buffers, index, json).map_err(|error| error.within(format!("accessor {index}")))
    }

    fn new(buffers: &'a Buffers, index: usize, json: &document::Accessor) -> Result<Self> {
        buffers.check_extensions(&json.extensions)?;
        let wanted = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        if json.kind != wanted {
            bail!("its type is {}, where {wanted} is needed", excerpt(&json.kind));
        }
        if json.buffer_view.is_none() && json.sparse.is_none() {
            bail!("it has no data");
        }
        let dense = json.buffer_view.map(|view| {
            Elements::new(buffers, view, json.byte_offset, json.count, json.component_type)
        });
        let sparse = (json.sparse.as_ref()).map(|sparse| Self::sparse(buffers, json, sparse));
        Ok(Self {
            index,
            count: json.count,
            normalized: json.normalized,
            dense: dense.transpose()?,
            sparse: sparse.transpose()?,
        })
    }

    fn sparse(
        buffers: &'a Buffers,
        json: &document::Accessor,
        sparse: &document::Sparse,
    ) -> Result<(Elements<'a, 1>, Elements<'a, N>)> {
        let document::Sparse { count, indices, values } = sparse;
        let (view, offset) = (indices.buffer_view, indices.byte_offset);
        let indices = Elements::<1>::new(buffers, view, offset, *count, indices.component_type)?;
        let mut least = 0;
        for index in (0..*count).map(|i| indices.get(i, false)[0] as usize) {
            if !(least..json.count).contains(&index) {
                bail!("sparse index {index} is out of range or out of order");
            }
            least = index + 1;
        }
        let (view, offset) = (values.buffer_view, values.byte_offset);
        let values = Elements::new(buffers, view, offset, *count, json.component_type)?;
        Ok((indices, values))
    }

    pub(crate) fn get(&self, element: usize) -> Result<[f64; N]> {
        let Self { index, count, normalized, .. } = *self;
        if element >= count {
            bail!("index {element} is out of range: accessor {index} has {count} elements");
        }
        let replaced = self
            .sparse
            .as_ref()
            .and_then(|(indices, values)| Some(values.get(indices.position(element)?, normalized)));
        let value = replaced
            .or_else(|| Some(self.dense.as_ref()?.get(element, normalized)))
            .unwrap_or([0.0; N]);
        if !value.iter().all(|component| component.is_finite()) {
            bail!("element {element} of accessor {index} is not finite: {value:?}");
        }
        Ok(value)
    }
}
