//! Reads a widget's data, which is in postcard's format.
//!
//! Postcard's own reader can fail at every field, and the code that cleans up after each failure is
//! much of a checker. This one has postcard read the numbers and the text, and cannot fail on the
//! way: it notes any damage, goes on with zeros, and refuses at the end.

use std::fmt;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeSeed, Visitor};
use serde::{Deserialize, Deserializer};

pub fn unpack<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<T> {
    let mut reader = Reader { rest: bytes, is_damaged: false };
    let Ok(value) = T::deserialize(&mut reader);
    (!reader.is_damaged).then_some(value)
}

struct Reader<'a> {
    rest: &'a [u8],
    is_damaged: bool,
}

#[derive(Debug)]
enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl de::Error for Never {
    fn custom<T>(_: T) -> Self {
        unreachable!("a widget's types take whatever has their shape")
    }
}

impl<'a> Reader<'a> {
    fn leaf<T: Deserialize<'a> + Default>(&mut self) -> T {
        let Ok((value, rest)) = postcard::take_from_bytes(self.rest) else { return self.give_up() };
        self.rest = rest;
        value
    }

    fn number_below(&mut self, bound: usize) -> u32 {
        let number: u32 = self.leaf();
        if (number as usize) < bound { number } else { self.give_up() }
    }

    fn give_up<T: Default>(&mut self) -> T {
        self.is_damaged = true;
        self.rest = &[];
        T::default()
    }
}

macro_rules! leaves {
    ($($read:ident $visit:ident,)*) => {$(
        fn $read<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Never> {
            visitor.$visit(self.leaf())
        }
    )*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Never;

    leaves! {
        deserialize_bool visit_bool,
        deserialize_u8 visit_u8,
        deserialize_u16 visit_u16,
        deserialize_u32 visit_u32,
        deserialize_u64 visit_u64,
        deserialize_u128 visit_u128,
        deserialize_i8 visit_i8,
        deserialize_i16 visit_i16,
        deserialize_i32 visit_i32,
        deserialize_i64 visit_i64,
        deserialize_i128 visit_i128,
        deserialize_f32 visit_f32,
        deserialize_f64 visit_f64,
        deserialize_char visit_char,
        deserialize_str visit_borrowed_str,
        deserialize_string visit_borrowed_str,
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bytes byte_buf unit unit_struct map identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Never> {
        unimplemented!("no widget's data has this shape")
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Never> {
        if self.leaf() { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Never> {
        // Each item takes a byte at least.
        let left = self.number_below(self.rest.len());
        visitor.visit_seq(Items { reader: self, left })
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        visitor.visit_seq(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Never> {
        let index = self.number_below(variants.len());
        visitor.visit_enum(Variant { reader: self, index })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The fields of a struct or a tuple, which knows how many it has.
impl<'a> de::SeqAccess<'a> for Reader<'a> {
    type Error = Never;

    fn next_element_seed<T: DeserializeSeed<'a>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Never> {
        seed.deserialize(self).map(Some)
    }
}

struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    left: u32,
}

impl<'a> de::SeqAccess<'a> for Items<'_, 'a> {
    type Error = Never;

    fn next_element_seed<T: DeserializeSeed<'a>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Never> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        self.reader.next_element_seed(seed)
    }
}

struct Variant<'r, 'a> {
    reader: &'r mut Reader<'a>,
    index: u32,
}

impl<'a> de::EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Never;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'a>>(self, seed: V) -> Result<(V::Value, Self), Never> {
        Ok((seed.deserialize(U32Deserializer::new(self.index))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Never;

    fn unit_variant(self) -> Result<(), Never> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'a>>(self, seed: T) -> Result<T::Value, Never> {
        seed.deserialize(self.reader)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(self.reader)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], visitor: V) -> Result<V::Value, Never> {
        visitor.visit_seq(self.reader)
    }
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Sample {
        Bare,
        Wrapped(Option<String>),
        Pair(i64, [bool; 2]),
        Named { rows: Vec<Vec<u128>>, letter: char },
    }

    #[test]
    fn it_reads_what_postcard_writes_and_refuses_any_shorter_part() {
        let samples = vec![
            Sample::Bare,
            Sample::Wrapped(None),
            Sample::Wrapped(Some("año".to_owned())),
            Sample::Pair(i64::MIN, [true, false]),
            Sample::Named { rows: vec![vec![], vec![300, u128::MAX]], letter: '×' },
        ];
        let bytes = postcard::to_allocvec(&samples).unwrap();
        assert_eq!(unpack(&bytes), Some(samples));
        for end in 0..bytes.len() {
            assert_eq!(unpack::<Vec<Sample>>(&bytes[..end]), None, "{end} bytes");
        }
        assert_eq!(unpack::<Sample>(&[4]), None);
    }
}
