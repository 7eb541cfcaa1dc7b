//! What a move keeps from tick to tick, as bytes in the state.

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3};
use traceur_names::BodyId;

/// What a [`Move`](crate::Move) keeps from tick to tick. It rides in the state as at most 112 bytes, so
/// it is saved, sent and rolled back with it.
///
/// Numbers, `bool`, vectors, [`BodyId`], and arrays, pairs and options of these have it.
/// [`memory!`](crate::memory) gives it to a struct or an enum.
pub trait Memory: Sized + 'static {
    /// How many bytes it takes.
    const SIZE: usize;

    /// Writes it to `SIZE` bytes, which are zero. Every platform must write the same.
    fn write(&self, bytes: &mut [u8]);

    /// Reads it from `SIZE` bytes. They may come from a save or a server, so none may make it panic.
    fn read(bytes: &[u8]) -> Self;
}

/// Declares a struct, or an enum without fields, that is a move's [`Memory`].
///
/// A save holds the fields and variants in order. Those added at the end keep old saves readable, where
/// a new field reads as zero.
///
/// ```
/// traceur::memory! {
///     #[derive(Clone, Copy, PartialEq)]
///     enum Phase { Rising, Plunging }
/// }
/// traceur::memory! {
///     struct Pound {
///         phase: Phase,
///         fallen: f64,
///         struck: Option<traceur::BodyId>,
///     }
/// }
/// assert_eq!(<Pound as traceur::Memory>::SIZE, 1 + 8 + 9);
/// ```
#[macro_export]
macro_rules! memory {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_visibility:vis $field:ident: $kind:ty),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $kind,)+
        }

        impl $crate::Memory for $name {
            const SIZE: usize = 0 $(+ <$kind as $crate::Memory>::SIZE)+;

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                $(let (own, bytes) = bytes.split_at_mut(<$kind as $crate::Memory>::SIZE);
                $crate::Memory::write(&self.$field, own);)+
                debug_assert!(bytes.is_empty());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                $(let ($field, bytes) = bytes.split_at(<$kind as $crate::Memory>::SIZE);)+
                debug_assert!(bytes.is_empty());
                Self { $($field: $crate::Memory::read($field),)+ }
            }
        }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident {
            $(#[$first_meta:meta])* $first:ident $(, $(#[$variant_meta:meta])* $variant:ident)* $(,)?
        }
    ) => {
        $(#[$meta])*
        #[repr(u8)]
        $visibility enum $name {
            $(#[$first_meta])* $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $crate::Memory for $name {
            const SIZE: usize = 1;

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                bytes[0] = match self {
                    Self::$first => 0,
                    $(Self::$variant => Self::$variant as u8,)*
                };
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                match bytes[0] {
                    $(number if number == Self::$variant as u8 => Self::$variant,)*
                    _ => Self::$first,
                }
            }
        }
    };
}

macro_rules! numbers {
    ($($kind:ty),+) => {
        $(impl Memory for $kind {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                // Platforms differ in the sign that `min` and `max` give a zero, and the sum drops it.
                bytes.copy_from_slice(&(self + Self::default()).to_le_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.first_chunk().copied().unwrap_or_default())
            }
        })+
    };
}

numbers!(u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// `type as stored: to, from;` for each type that is kept as another.
macro_rules! kept_as {
    ($($kind:ty as $stored:ty: $to:expr, $from:expr;)+) => {
        $(impl Memory for $kind {
            const SIZE: usize = <$stored>::SIZE;

            #[inline]
            fn write(&self, bytes: &mut [u8]) {
                $to(self).write(bytes);
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                $from(<$stored>::read(bytes))
            }
        })+
    };
}

kept_as! {
    bool as u8: |&on| u8::from(on), |byte| byte != 0;
    BodyId as u64: |&BodyId(number)| number, BodyId;
    DVec2 as [f64; 2]: DVec2::to_array, DVec2::from_array;
    DVec3 as [f64; 3]: DVec3::to_array, DVec3::from_array;
    DQuat as [f64; 4]: |&turn: &DQuat| turn.to_array(), DQuat::from_array;
    Vec2 as [f32; 2]: Vec2::to_array, Vec2::from_array;
    Vec3 as [f32; 3]: Vec3::to_array, Vec3::from_array;
}

impl Memory for () {
    const SIZE: usize = 0;

    fn write(&self, _bytes: &mut [u8]) {}

    fn read(_bytes: &[u8]) {}
}

impl<T: Memory, const N: usize> Memory for [T; N] {
    const SIZE: usize = N * T::SIZE;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        for (index, item) in self.iter().enumerate() {
            item.write(&mut bytes[index * T::SIZE..][..T::SIZE]);
        }
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| T::read(&bytes[index * T::SIZE..][..T::SIZE]))
    }
}

impl<A: Memory, B: Memory> Memory for (A, B) {
    const SIZE: usize = A::SIZE + B::SIZE;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        let (first, second) = bytes.split_at_mut(A::SIZE);
        self.0.write(first);
        self.1.write(second);
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        let (first, second) = bytes.split_at(A::SIZE);
        (A::read(first), B::read(second))
    }
}

impl<T: Memory> Memory for Option<T> {
    const SIZE: usize = 1 + T::SIZE;

    #[inline]
    fn write(&self, bytes: &mut [u8]) {
        if let Some(value) = self {
            bytes[0] = 1;
            value.write(&mut bytes[1..]);
        }
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        (bytes[0] != 0).then(|| T::read(&bytes[1..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    memory! {
        #[derive(Debug, PartialEq)]
        enum Phase { First, Second, Third }
    }

    memory! {
        #[derive(Debug, PartialEq)]
        struct Sample {
            phase: Phase,
            held: [Option<BodyId>; 2],
            pair: (bool, i16),
            way: Vec2,
        }
    }

    #[test]
    fn fields_are_little_endian_and_in_order() {
        let sample = Sample {
            phase: Phase::Third,
            held: [None, Some(BodyId(0x0102))],
            pair: (true, -2),
            way: Vec2::new(1.0, 0.0),
        };
        let mut bytes = [0; Sample::SIZE];
        sample.write(&mut bytes);
        let parts: [&[u8]; 5] = [
            &[2],
            &[0; 9],
            &[1, 2, 1, 0, 0, 0, 0, 0, 0],
            &[1, 254, 255],
            &[0, 0, 128, 63, 0, 0, 0, 0],
        ];
        assert_eq!(bytes[..], parts.concat());
        assert_eq!(Sample::read(&bytes), sample);
        assert_eq!([1, 200].map(|byte| Phase::read(&[byte])), [Phase::Second, Phase::First]);
    }
}
