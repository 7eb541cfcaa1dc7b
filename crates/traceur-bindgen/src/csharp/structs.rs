//! C's structs. Each has its fields under C's names, and a public one has a property for each too.

use std::fmt::Write;

use cbindgen::Bindings;
use cbindgen::ir::{Field, ItemContainer, Struct, Type};

use super::names::{Names, is_text, pascal, public, short};
use crate::Result;

/// Fields that the package shows in another way.
const HIDDEN: [(&str, &str); 6] = [
    ("Character", "base"),
    ("Character", "load"),
    ("Spot", "is_on_body"),
    ("Spot", "body"),
    ("Hit", "found"),
    ("Verdict", "text"),
];

/// Structs that are not mirrored field by field, since some of their vectors are not points or directions in the world.
const MIRRORED_BY_HAND: [&str; 6] = ["Pose", "Bounds", "Placement", "Spot", "Body", "Motion"];

fn type_of(field: &Field, names: &Names) -> Result<String> {
    let plain = names.type_of(&field.ty)?;
    let richer = match (plain.as_str(), field.name.as_str()) {
        ("ulong", "key" | "body" | "character" | "base" | "load" | "except" | "target") => {
            Some("Key")
        }
        ("ulong", "forbid" | "disabled" | "moves") => Some("MoveSet"),
        ("ulong", "button" | "buttons") => Some("Buttons"),
        ("uint", "flags") => Some("CharacterFlags"),
        ("uint", _) => names.enum_in(&field.documentation),
        _ => None,
    };
    Ok(richer.map_or(plain, String::from))
}

/// A field's property: its type, and how it is read and written.
fn property(it: &Struct, field: &Field, names: &Names) -> Result<Option<[String; 3]>> {
    let has = |name: &str| it.fields.iter().any(|it| it.name == name);
    let (name, ty) = (field.name.as_str(), type_of(field, names)?);
    let is_hidden = name == "size"
        || HIDDEN.contains(&(short(it.path.name()), name))
        || name.strip_prefix("has_").is_some_and(has);
    Ok(Some(match &field.ty {
        _ if is_hidden => return Ok(None),
        _ if has(&format!("has_{name}")) => [
            format!("{ty}?"),
            format!("_has_{name} != 0 ? _{name} : default({ty}?)"),
            format!(
                "(_has_{name}, _{name}) = (value.HasValue ? 1u : 0u, value.GetValueOrDefault())"
            ),
        ],
        Type::Path(path) if path.name() == "TraceurBool" => {
            ["bool".into(), format!("_{name} != 0"), format!("_{name} = value ? 1u : 0u")]
        }
        text if is_text(text) => match field.documentation.doc_comment.concat().contains("null") {
            true => ["string?".into(), format!("Native.Lasting(_{name})"), String::new()],
            false => ["string".into(), format!("Native.Lasting(_{name}) ?? \"\""), String::new()],
        },
        _ => [ty, format!("_{name}"), format!("_{name} = value")],
    }))
}

pub(super) fn text(it: &Struct, bindings: &Bindings, names: &Names) -> Result<String> {
    let shown = public(it.path.name());
    let (name, is_written) = shown.unwrap_or((it.path.name(), false));
    let kind = if shown.is_some() { "public unsafe partial record" } else { "internal unsafe" };
    let mut out = names.summary(&it.documentation, "");
    writeln!(out, "[StructLayout(LayoutKind.Sequential)]\n{kind} struct {name}\n{{")?;
    for field in &it.fields {
        writeln!(out, "    internal {} _{};", type_of(field, names)?, field.name)?;
    }
    if it.fields.iter().any(|it| it.name == "size") {
        writeln!(
            out,
            "\n    internal readonly {name} Sized() => this with {{ _size = (uint)sizeof({name}) }};"
        )?;
    }
    if shown.is_none() {
        return Ok(out + "}\n");
    }
    let defaults = format!("traceur_{}_defaults", short(it.path.name()).to_lowercase());
    if bindings.functions.iter().any(|it| it.path.name() == defaults) {
        writeln!(
            out,
            "
    /// <summary>Has the library's defaults, which <c>default</c> does not.</summary>
    public {name}()
    {{
        var it = default({name}).Sized();
        Native.{defaults}(&it).Check();
        this = it;
    }}"
        )?;
    }
    for field in &it.fields {
        let Some([ty, get, set]) = property(it, field, names)? else { continue };
        let (summary, title) = (names.summary(&field.documentation, "    "), pascal(&field.name));
        match is_written {
            true => writeln!(
                out,
                "\n{summary}    public {ty} {title} {{ readonly get => {get}; set => {set}; }}"
            ),
            false => writeln!(out, "\n{summary}    public readonly {ty} {title} => {get};"),
        }?;
    }
    Ok(out + "}\n")
}

/// `LeftHanded.Mirror` for each public struct that holds points or directions.
pub(super) fn mirrors(bindings: &Bindings, names: &Names) -> Result<String> {
    let mut methods = Vec::new();
    for item in &bindings.items {
        let ItemContainer::Struct(it) = item else { continue };
        let Some((name, _)) = public(it.path.name()) else { continue };
        let mut lines = String::new();
        for field in &it.fields {
            match names.type_of(&field.ty)?.as_str() {
                "Vec3" | "Leg" | "Arm" => {
                    writeln!(lines, "        _{0} = Mirror(value._{0}),", field.name)?
                }
                _ => {}
            }
        }
        if !lines.is_empty() && !MIRRORED_BY_HAND.contains(&short(it.path.name())) {
            methods.push(format!(
                "    /// <summary>Mirrors each of its points and directions.</summary>
    public static {name} Mirror(in {name} value) => value with\n    {{\n{lines}    }};\n"
            ));
        }
    }
    Ok(format!("public static partial class LeftHanded\n{{\n{}}}\n", methods.join("\n")))
}
