//! What `#[derive(Reflect)]` would give [`Dials`], if its fields were known when it is compiled.

use std::any::Any;
use std::sync::LazyLock;

use bevy::prelude::*;
use bevy::reflect::attributes::CustomAttributes;
use bevy::reflect::structs::{FieldIter, StructInfo, struct_partial_eq};
use bevy::reflect::{
    ApplyError, FromType, GetTypeRegistration, NamedField, ReflectCloneError, ReflectFromPtr,
    ReflectMut, ReflectOwned, ReflectRef, TypeInfo, TypeRegistration, TypeRegistry, Typed,
};

use super::dials::{Dials, FIELDS, Source, Value};

impl Typed for Dials {
    fn type_info() -> &'static TypeInfo {
        static INFO: LazyLock<TypeInfo> = LazyLock::new(|| {
            let fields = FIELDS.iter().zip(Dials::default().values).map(|(field, value)| {
                let named = match value {
                    Value::Number(_) => NamedField::new::<f64>(&field.name),
                    Value::Whole(_) => NamedField::new::<u32>(&field.name),
                    Value::Switch(_) => NamedField::new::<bool>(&field.name),
                };
                let Source::Dial(dial) = &field.source else { return named };
                let range = CustomAttributes::default().with_attribute(dial.min..=dial.max);
                named.with_custom_attributes(range)
            });
            TypeInfo::Struct(StructInfo::new::<Dials>(&fields.collect::<Vec<_>>()))
        });
        &INFO
    }
}

impl Struct for Dials {
    fn field(&self, name: &str) -> Option<&dyn PartialReflect> {
        self.field_at(self.index_of_name(name)?)
    }

    fn field_mut(&mut self, name: &str) -> Option<&mut dyn PartialReflect> {
        self.field_at_mut(self.index_of_name(name)?)
    }

    fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
        Some(match self.values.get(index)? {
            Value::Number(number) => number,
            Value::Whole(number) => number,
            Value::Switch(on) => on,
        })
    }

    fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        Some(match self.values.get_mut(index)? {
            Value::Number(number) => number,
            Value::Whole(number) => number,
            Value::Switch(on) => on,
        })
    }

    fn name_at(&self, index: usize) -> Option<&str> {
        FIELDS.get(index).map(|field| field.name.as_str())
    }

    fn index_of_name(&self, name: &str) -> Option<usize> {
        Self::type_info().as_struct().ok()?.index_of(name)
    }

    fn field_len(&self) -> usize {
        self.values.len()
    }

    fn iter_fields(&self) -> FieldIter<'_> {
        FieldIter::new(self)
    }
}

impl PartialReflect for Dials {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }

    fn try_apply(&mut self, other: &dyn PartialReflect) -> Result<(), ApplyError> {
        other.reflect_ref().as_struct()?.iter_fields().try_for_each(|(name, value)| {
            self.field_mut(name).map_or(Ok(()), |field| field.try_apply(value))
        })
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        ReflectRef::Struct(self)
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        ReflectMut::Struct(self)
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        ReflectOwned::Struct(self)
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn reflect_partial_eq(&self, other: &dyn PartialReflect) -> Option<bool> {
        struct_partial_eq(self, other)
    }
}

impl Reflect for Dials {
    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }

    fn set(&mut self, other: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self = other.take()?;
        Ok(())
    }
}

impl FromReflect for Dials {
    fn from_reflect(other: &dyn PartialReflect) -> Option<Self> {
        let mut dials = Self::default();
        dials.try_apply(other).ok().map(|()| dials)
    }
}

impl GetTypeRegistration for Dials {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.insert::<ReflectComponent>(FromType::<Self>::from_type());
        registration.insert::<ReflectDefault>(FromType::<Self>::from_type());
        registration.insert::<ReflectFromPtr>(FromType::<Self>::from_type());
        registration.insert::<ReflectFromReflect>(FromType::<Self>::from_type());
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<f64>();
        registry.register::<u32>();
        registry.register::<bool>();
    }
}
