//! Asking the processor for memory before it is needed, so that the waits overlap. A thousand characters do not fit in
//! its nearer caches, and a tick would otherwise wait for one line after another.

/// A cache line, in bytes.
const LINE: usize = 64;

/// Starts to fetch a value.
#[inline(always)]
pub(crate) fn fetch<T>(value: &T) {
    fetch_at(value);
}

/// The same at any address. Nothing is read, so there need be nothing there.
#[inline(always)]
pub(crate) fn fetch_at<T>(place: *const T) {
    let lines = (size_of::<T>() + LINE - align_of::<T>().min(LINE)).div_ceil(LINE);
    let last = size_of::<T>().saturating_sub(1);
    // A value as small as a pointer or two seldom lies on two lines.
    for line in 0..if size_of::<T>() <= LINE / 2 { 1 } else { lines } {
        fetch_line(place.cast::<i8>().wrapping_add((line * LINE).min(last)));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn fetch_line(place: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn fetch(_sse2: Sse2, place: *const i8) {
            _mm_prefetch::<_MM_HINT_T0>(place);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fetch(sse2, place);
    }
}

/// Stable Rust has the instruction for no other processor.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn fetch_line(_place: *const i8) {}
