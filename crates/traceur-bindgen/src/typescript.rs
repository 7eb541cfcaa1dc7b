//! The low layer of the npm package: numbers, the layout of each struct on wasm32, and the exports' types.

use std::collections::HashMap;
use std::fmt::Write;

use cbindgen::Bindings;
use cbindgen::ir::{Enum, Function, IntKind, ItemContainer, Literal, PrimitiveType, Struct, Type};

use crate::Result;

const HEAD: &str = "\
// Generated from crates/traceur-c by `cargo run -p traceur-bindgen`.
// A struct is its SIZE and its fields' offsets, in bytes. One that is passed by value is passed by its address.
";

/// A size and an alignment, in bytes.
type Layout = (usize, usize);

/// The named types so far. cbindgen lists each before its first use.
type Layouts = HashMap<String, Layout>;

fn layout_of(ty: &Type, known: &Layouts) -> Result<Layout> {
    use PrimitiveType::{Double, Integer};
    match ty {
        Type::Primitive(Double | Integer { kind: IntKind::B64, .. }) => Ok((8, 8)),
        Type::Primitive(Integer {
            kind: IntKind::B32 | IntKind::Size | IntKind::SizeT, ..
        })
        | Type::Ptr { .. } => Ok((4, 4)),
        Type::Path(path) if known.contains_key(path.export_name()) => Ok(known[path.export_name()]),
        _ => Err(format!("no layout on wasm32 is known for {ty:?}").into()),
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |all, word| all + &word[..1].to_uppercase() + &word[1..])
}

fn number(literal: Option<&Literal>) -> Result<&str> {
    match literal {
        Some(Literal::Expr(digits)) => Ok(digits),
        other => Err(format!("{other:?} is not a plain number").into()),
    }
}

fn write_object(text: &mut String, name: &str, fields: &[String]) -> Result<()> {
    writeln!(text, "\nexport const {} = {{", name.trim_start_matches("Traceur"))?;
    fields.iter().try_for_each(|field| writeln!(text, "  {field},"))?;
    Ok(writeln!(text, "}} as const;")?)
}

fn write_enum(text: &mut String, it: &Enum) -> Result<()> {
    // cbindgen has put the words of the enum's name before each variant's.
    let (mut fields, words) = (Vec::new(), it.export_name.matches(char::is_uppercase).count());
    for variant in &it.variants {
        let name = variant.export_name.splitn(words + 1, '_').last().unwrap_or_default();
        let value = number(variant.discriminant.as_ref())?;
        fields.push(format!("{}: {value}", name.to_lowercase()));
    }
    write_object(text, &it.export_name, &fields)
}

fn write_struct(text: &mut String, it: &Struct, known: &Layouts) -> Result<Layout> {
    let (mut fields, mut end, mut widest) = (Vec::new(), 0_usize, 1);
    for field in &it.fields {
        let (size, alignment) = layout_of(&field.ty, known)?;
        let offset = end.next_multiple_of(alignment);
        fields.push(format!("{}: {offset}", camel_case(&field.name)));
        (end, widest) = (offset + size, widest.max(alignment));
    }
    let size = end.next_multiple_of(widest);
    fields.insert(0, format!("SIZE: {size}"));
    write_object(text, &it.export_name, &fields).map(|()| (size, widest))
}

fn signature(function: &Function) -> String {
    let arguments = function.args.iter().map(|it| {
        let is_wide =
            matches!(it.ty, Type::Primitive(PrimitiveType::Integer { kind: IntKind::B64, .. }));
        let name = camel_case(it.name.as_deref().unwrap_or("unnamed"));
        format!("{name}: {}", if is_wide { "bigint" } else { "number" })
    });
    format!("{}({}): number", function.path.name(), Vec::from_iter(arguments).join(", "))
}

pub(crate) fn text(bindings: &Bindings) -> Result<String> {
    let (mut text, mut known) = (HEAD.to_owned(), Layouts::new());
    for (name, prefix) in [("Flag", "TRACEUR_FLAG_"), ("Button", "TRACEUR_BUTTON_")] {
        let mut fields = Vec::new();
        for constant in &bindings.constants {
            if let Some(word) = constant.export_name.strip_prefix(prefix) {
                fields.push(format!("{}: {}", word.to_lowercase(), number(Some(&constant.value))?));
            }
        }
        write_object(&mut text, name, &fields)?;
    }
    for item in &bindings.items {
        match item {
            ItemContainer::Enum(it) => write_enum(&mut text, it)?,
            ItemContainer::Struct(it) => {
                known.insert(it.export_name.clone(), write_struct(&mut text, it, &known)?);
            }
            ItemContainer::Typedef(it) => {
                known.insert(it.export_name.clone(), layout_of(&it.aliased, &known)?);
            }
            _ => {}
        }
    }
    writeln!(text, "\nexport interface Exports {{")?;
    bindings.functions.iter().try_for_each(|it| writeln!(text, "  {};", signature(it)))?;
    Ok(text + "}\n")
}
