//! What the page provides.

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "page")]
#[expect(unsafe_code, reason = "it is a foreign function")]
// SAFETY: it takes a plain number, and the page does not call back from it.
unsafe extern "C" {
    /// Tells the page what share of a long request is done.
    pub(crate) safe fn progress(share: f64);
}

/// Built natively, as the workspace's checks do, there is no page to tell.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn progress(_share: f64) {}
