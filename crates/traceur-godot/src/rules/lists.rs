//! Typed properties that also take a script's plain `[...]` or `{...}`, as Godot's own do.

use std::ops::Deref;

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::Element;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::SimpleVar;

/// A list in the inspector, whose places are empty until they are filled in.
pub type List<T> = Typed<Option<Gd<T>>>;

#[derive(Clone, Debug, Default)]
pub struct Typed<T: Element>(Array<T>);

impl<T: Element> Deref for Typed<T> {
    type Target = Array<T>;

    fn deref(&self) -> &Array<T> {
        &self.0
    }
}

impl<T: Element> GodotConvert for Typed<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Array::<T>::godot_shape()
    }
}

impl<T: Element> ToGodot for Typed<T> {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }
}

impl<T: Element> FromGodot for Typed<T> {
    fn try_from_godot(given: AnyArray) -> Result<Self, ConvertError> {
        let copy = |plain: AnyArray| plain.iter_shared().map(|it| it.try_to::<T>()).collect();
        given.try_cast_array().or_else(copy).map(Self)
    }
}

impl<T: Element + Clone> SimpleVar for Typed<T> {}
impl<T: Element + Clone> Export for Typed<T> {}

/// A number for each of some names.
#[derive(Clone, Debug, Default)]
pub struct Amounts(pub Dictionary<GString, f64>);

impl GodotConvert for Amounts {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        Dictionary::<GString, f64>::godot_shape()
    }
}

impl ToGodot for Amounts {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }
}

impl FromGodot for Amounts {
    fn try_from_godot(given: AnyDictionary) -> Result<Self, ConvertError> {
        let copy = |plain: AnyDictionary| {
            let mut typed = Dictionary::new();
            for (name, amount) in plain.iter_shared() {
                typed.set(&name.try_to_relaxed::<GString>()?, amount.try_to_relaxed::<f64>()?);
            }
            Ok(typed)
        };
        given.try_cast_dictionary().or_else(copy).map(Self)
    }
}

impl SimpleVar for Amounts {}
impl Export for Amounts {}
