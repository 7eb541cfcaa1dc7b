//! A script's named values, in the words of a move's memory.

use godot::prelude::*;

pub type Words = [u64; 14];

/// The name, the type and the first word of each value, and the words that a move begins with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    fields: Vec<(String, VariantType, usize)>,
    pub first: Words,
}

fn pair(low: f32, high: f32) -> u64 {
    u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32
}

/// A value as one of this type.
fn words(value: &Variant, kind: VariantType) -> Option<Vec<u64>> {
    let is_number = |it| matches!(it, VariantType::INT | VariantType::FLOAT);
    (value.get_type() == kind || kind == VariantType::FLOAT && is_number(value.get_type()))
        .then_some(())?;
    Some(match kind {
        VariantType::BOOL => vec![value.booleanize().into()],
        VariantType::INT => vec![value.try_to::<i64>().ok()?.cast_unsigned()],
        VariantType::FLOAT => vec![value.try_to_relaxed::<f64>().ok()?.to_bits()],
        VariantType::VECTOR2 => value.try_to().map(|it: Vector2| vec![pair(it.x, it.y)]).ok()?,
        VariantType::VECTOR3 => {
            value.try_to().map(|it: Vector3| vec![pair(it.x, it.y), pair(it.z, 0.0)]).ok()?
        }
        _ => return None,
    })
}

impl Layout {
    pub fn of(defaults: &VarDictionary) -> Result<Self, String> {
        let (mut layout, mut used) = (Self::default(), Vec::new());
        for (name, value) in defaults.iter_shared() {
            let fault = || {
                format!(
                    "its memory `{name}` must be a bool, an int, a float, a Vector2 or a Vector3"
                )
            };
            layout.fields.push((name.to_string(), value.get_type(), used.len()));
            used.extend(words(&value, value.get_type()).ok_or_else(fault)?);
        }
        let room = layout.first.len();
        let fault = || {
            format!(
                "its memory takes {} places, of which a Vector3 takes two, but there are {room}",
                used.len()
            )
        };
        layout.first.get_mut(..used.len()).ok_or_else(fault)?.copy_from_slice(&used);
        Ok(layout)
    }

    fn field(&self, name: &str) -> Result<(VariantType, usize), String> {
        let found = self.fields.iter().find(|it| it.0 == name).map(|it| (it.1, it.2));
        found.ok_or_else(|| format!("`{name}` is not in its `memory`"))
    }

    pub fn read(&self, memory: &Words, name: &str) -> Result<Variant, String> {
        let (kind, at) = self.field(name)?;
        let half =
            |half: usize| f32::from_bits((memory[at + half / 2] >> (32 * (half % 2))) as u32);
        Ok(match kind {
            VariantType::BOOL => (memory[at] != 0).to_variant(),
            VariantType::INT => memory[at].cast_signed().to_variant(),
            VariantType::FLOAT => f64::from_bits(memory[at]).to_variant(),
            VariantType::VECTOR2 => Vector2::new(half(0), half(1)).to_variant(),
            _ => Vector3::new(half(0), half(1), half(2)).to_variant(),
        })
    }

    pub fn write(&self, memory: &mut Words, name: &str, value: &Variant) -> Result<(), String> {
        let (kind, at) = self.field(name)?;
        let words = words(value, kind).ok_or_else(|| {
            format!("its memory `{name}` is of the type {kind:?}, and cannot hold `{value}`")
        })?;
        memory[at..at + words.len()].copy_from_slice(&words);
        Ok(())
    }
}
