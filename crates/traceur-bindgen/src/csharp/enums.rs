//! C's enums, and its constants as flags.

use std::fmt::Write;

use cbindgen::Bindings;
use cbindgen::ir::{Enum, Literal};

use super::names::{Names, pascal, short};
use crate::Result;

/// The constants' prefix, the enum, and its summary.
const FLAGS: [(&str, &str, &str); 2] = [
    ("TRACEUR_FLAG_", "CharacterFlags : uint", "What is so of a character."),
    (
        "TRACEUR_BUTTON_",
        "Buttons : ulong",
        "The buttons that are held. <see cref=\"Names.ButtonOf\"/> gives that of a move that is data.",
    ),
];

fn number(literal: Option<&Literal>) -> Result<&str> {
    match literal {
        Some(Literal::Expr(number)) => Ok(number),
        other => Err(format!("{other:?} is not a plain number").into()),
    }
}

pub(super) fn text(it: &Enum, names: &Names) -> Result<String> {
    let name = short(it.path.name());
    let access = if matches!(name, "NameKind" | "ModifierKind") { "internal" } else { "public" };
    let width = if name == "Status" { "int" } else { "uint" };
    let mut out = names.summary(&it.documentation, "");
    writeln!(out, "{access} enum {name} : {width}\n{{")?;
    for variant in &it.variants {
        out += &names.summary(&variant.documentation, "    ");
        // cbindgen has made it `TRACEUR_ROLE_SOLID` by now.
        let title = pascal(&variant.export_name);
        let title = title.strip_prefix(it.path.name()).unwrap_or(&title);
        writeln!(out, "    {title} = {},", number(variant.discriminant.as_ref())?)?;
    }
    Ok(out + "}\n")
}

pub(super) fn flags(bindings: &Bindings, names: &Names) -> Result<Vec<String>> {
    let one = |(prefix, head, summary): (&str, &str, &str)| {
        let mut out =
            format!("/// <summary>{summary}</summary>\n[Flags]\npublic enum {head}\n{{\n");
        out += "    /// <summary>None.</summary>\n    None = 0,\n";
        for constant in &bindings.constants {
            if let Some(name) = constant.path.name().strip_prefix(prefix) {
                out += &names.summary(&constant.documentation, "    ");
                writeln!(out, "    {} = {},", pascal(name), number(Some(&constant.value))?)?;
            }
        }
        Ok(out + "}\n")
    };
    FLAGS.into_iter().map(one).collect()
}
