//! The imports of C's functions, and a `SafeHandle` for each kind of object.

use std::fmt::Write;

use cbindgen::Bindings;

use super::names::{Names, short};
use crate::Result;

const HEAD: &str = "\
internal static unsafe partial class Native
{
#if TRACEUR_STATIC
    private const string Library = \"__Internal\";
#else
    private const string Library = \"traceur_c\";
#endif
";

pub(super) fn handle(name: &str) -> String {
    let (name, word) = (short(name), short(name).to_lowercase());
    format!(
        "\
internal sealed class {name}Handle : SafeHandle
{{
    internal static readonly {name}Handle Null = new(IntPtr.Zero);

    internal {name}Handle(IntPtr value) : base(IntPtr.Zero, true) => SetHandle(value);

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle() => Native.traceur_{word}_free(handle) == Status.Ok;
}}
"
    )
}

pub(super) fn text(bindings: &Bindings, names: &Names) -> Result<String> {
    let mut out = HEAD.to_string();
    for function in &bindings.functions {
        let name = function.path.name();
        let mut arguments = Vec::new();
        for argument in &function.args {
            // A `SafeHandle` cannot be passed while it is being released.
            let ty = match names.handle(&argument.ty).filter(|_| !name.ends_with("_free")) {
                Some(handle) => handle,
                None => names.type_of(&argument.ty)?,
            };
            arguments.push(format!("{ty} @{}", argument.name.as_deref().unwrap_or("_")));
        }
        out += "\n    [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n";
        let (gives, arguments) = (names.type_of(&function.ret)?, arguments.join(", "));
        writeln!(out, "    internal static extern {gives} {name}({arguments});")?;
    }
    Ok(out + "}\n")
}
