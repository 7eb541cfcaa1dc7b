//! What C's names, types and comments become in C#.

use cbindgen::Bindings;
use cbindgen::ir::{Documentation, IntKind, ItemContainer, PrimitiveType, Type};

use crate::Result;

/// The structs that a game sees: C's name, C#'s, and whether a game fills it in. Some are renamed so as not to clash with an engine's.
const PUBLIC: [(&str, &str, bool); 28] = [
    ("Vec3", "Vec3", true),
    ("Quat", "Quat", true),
    ("Pose", "RigidPose", true),
    ("Bounds", "Aabb", true),
    ("Capsule", "Capsule", true),
    ("Placement", "Placement", true),
    ("Spot", "Spot", true),
    ("Body", "Body", true),
    ("Input", "CharacterInput", true),
    ("Filter", "QueryFilter", true),
    ("Camera", "CameraSettings", true),
    ("Controls", "RigControls", true),
    ("Touch", "ClipContact", true),
    ("LevelOptions", "LevelOptions", true),
    ("Character", "CharacterState", false),
    ("Event", "CharacterEvent", false),
    ("Contact", "Contact", false),
    ("Impulse", "BodyImpulse", false),
    ("Motion", "BodyMotion", false),
    ("Hit", "Hit", false),
    ("Verdict", "Verdict", false),
    ("Activity", "MoveActivity", false),
    ("View", "CameraView", false),
    ("Cue", "Cue", false),
    ("Leg", "Leg", false),
    ("Arm", "Arm", false),
    ("Figure", "Figure", false),
    ("Dial", "Dial", false),
];

pub(super) fn short(name: &str) -> &str {
    name.strip_prefix("Traceur").unwrap_or(name)
}

/// A public struct's name, and whether a game fills it in.
pub(super) fn public(name: &str) -> Option<(&'static str, bool)> {
    PUBLIC.iter().find(|it| it.0 == short(name)).map(|it| (it.1, it.2))
}

pub(super) fn pascal(name: &str) -> String {
    let words = name.strip_suffix("_id").unwrap_or(name).split('_').filter(|it| !it.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()).collect()
}

#[derive(Default)]
pub(super) struct Names {
    enums: Vec<String>,
    handles: Vec<String>,
    fields: Vec<String>,
}

impl Names {
    pub(super) fn of(bindings: &Bindings) -> Self {
        let mut names = Self::default();
        for item in &bindings.items {
            match item {
                ItemContainer::Enum(it) => names.enums.push(it.path.name().into()),
                ItemContainer::OpaqueItem(it) => names.handles.push(it.path.name().into()),
                ItemContainer::Struct(it) => {
                    names.fields.extend(it.fields.iter().map(|it| it.name.clone()));
                }
                _ => {}
            }
        }
        names
    }

    /// C holds an enum as a plain number, and its comment says which it is.
    pub(super) fn enum_in(&self, docs: &Documentation) -> Option<&str> {
        let text = docs.doc_comment.concat();
        self.enums.iter().find(|it| text.contains(&format!("`{it}`"))).map(|it| short(it))
    }

    /// The `SafeHandle` for a type that is a handle.
    pub(super) fn handle(&self, ty: &Type) -> Option<String> {
        let Type::Ptr { ty, .. } = ty else { return None };
        let Type::Path(path) = &**ty else { return None };
        let known = self.handles.iter().find(|it| *it == path.name())?;
        Some(format!("{}Handle", short(known)))
    }

    /// A blittable type with the same layout.
    pub(super) fn type_of(&self, ty: &Type) -> Result<String> {
        Ok(match ty {
            _ if is_text(ty) || self.handle(ty).is_some() => "IntPtr".into(),
            Type::Ptr { ty, .. } => self.type_of(ty)? + "*",
            Type::Path(path) => match path.name() {
                "TraceurBool" => "uint",
                name if self.enums.iter().any(|it| it == name) => short(name),
                name => public(name).map_or(name, |it| it.0),
            }
            .into(),
            Type::Primitive(PrimitiveType::Double) => "double".into(),
            Type::Primitive(PrimitiveType::Integer { signed, kind, .. }) => match (kind, signed) {
                (IntKind::B8, false) => "byte",
                (IntKind::B32, false) => "uint",
                (IntKind::B32, true) => "int",
                (IntKind::B64, false) => "ulong",
                (IntKind::Size | IntKind::SizeT, false) => "nuint",
                _ => return Err(format!("no C# type for {ty:?}").into()),
            }
            .into(),
            _ => return Err(format!("no C# type for {ty:?}").into()),
        })
    }

    /// An XML comment, less the sentences that are about C's calls and pointers.
    pub(super) fn summary(&self, docs: &Documentation, indent: &str) -> String {
        let text = docs.doc_comment.concat().replace("`traceur_probe_vault`", "`ProbeVault`");
        let text = text.replace("the `TRACEUR_FLAG_` bits", "the `CharacterFlags`");
        let sentences = text.trim().split_inclusive(". ");
        let text: String = sentences.filter(|it| !it.contains("`traceur_")).collect();
        let text = text.replace(" Its texts last as long as the process.", "");
        let text = text.replace(", which lasts as long as the process", "");
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let marked = text.trim().split('`').enumerate().map(|(at, part)| match part {
            _ if at % 2 == 0 => part.into(),
            _ if self.fields.iter().any(|it| it == part) => format!("<c>{}</c>", pascal(part)),
            _ => format!("<c>{}</c>", short(part)),
        });
        format!("{indent}/// <summary>{}</summary>\n", marked.collect::<String>())
    }
}

pub(super) fn is_text(ty: &Type) -> bool {
    matches!(ty, Type::Ptr { ty, .. } if **ty == Type::Primitive(PrimitiveType::Char))
}
