//! The C header, by cbindgen.

use std::path::Path;

use cbindgen::{Bindings, Builder, Config, DocumentationStyle, Language, RenameRule};

use crate::Result;

const HEAD: &str = "\
/* Traceur moves game characters through levels. The manual is docs/c.md.
 *
 * Every call gives a TraceurStatus, and traceur_error_message() says why one failed. A struct
 * that has a `size` must have it set before a call reads or fills it: see TRACEUR_STRUCT. In an
 * array, the first one's stands for all. A list is asked for with an array, its capacity and a
 * place for the count; with a null array, only the count is given. Text is UTF-8.
 *
 * Generated from crates/traceur-c by `cargo run -p traceur-bindgen`. */";

const HELPERS: &str = "
/* A struct of this type that is all zeros but for its `size`. */
#ifdef __cplusplus
template <typename T> constexpr T traceur_struct() noexcept {
  T value{};
  value.size = sizeof(T);
  return value;
}
#define TRACEUR_STRUCT(type) traceur_struct<type>()
#else
#define TRACEUR_STRUCT(type) ((type){.size = sizeof(type)})
#endif";

/// Structs hold these as plain numbers, since C may put any value there. So no function leads to them.
const ENUMS: [&str; 12] = [
    "TraceurAxis",
    "TraceurDialKind",
    "TraceurEventKind",
    "TraceurLayerKind",
    "TraceurMode",
    "TraceurModifierKind",
    "TraceurMove",
    "TraceurNameKind",
    "TraceurReason",
    "TraceurRole",
    "TraceurShapeKind",
    "TraceurTraversal",
];

pub(crate) fn parse(library: &Path) -> Result<Bindings> {
    let mut config = Config::default();
    (config.language, config.cpp_compat, config.usize_is_size_t) = (Language::C, true, true);
    (config.header, config.after_includes) = (Some(HEAD.into()), Some(HELPERS.into()));
    config.include_guard = Some("TRACEUR_H".into());
    (config.no_includes, config.sys_includes) = (true, vec!["stddef.h".into(), "stdint.h".into()]);
    config.documentation_style = DocumentationStyle::C99;
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.include = ENUMS.map(String::from).into();
    // Only WebAssembly has these.
    config.export.exclude =
        ["traceur_alloc", "traceur_dealloc", "traceur_panic_message", "traceur_start"]
            .map(String::from)
            .into();
    Ok(Builder::new().with_config(config).with_src(library.join("src/lib.rs")).generate()?)
}

pub(crate) fn text(bindings: &Bindings) -> Result<String> {
    let mut bytes = Vec::new();
    bindings.write(&mut bytes);
    Ok(String::from_utf8(bytes)?)
}
