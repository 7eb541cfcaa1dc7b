//! Bytes as text, and text as it is safe to show.

use std::borrow::Cow;

/// The text of a file: UTF-8, or UTF-16 with a byte-order mark.
///
/// Other encodings only differ in comments and names, so their odd bytes are replaced.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decoded text with no line that ends in a bare CR, which the parsers do not take for a line end.
pub(crate) fn lines(bytes: &[u8]) -> Cow<'_, str> {
    let text = decode(bytes);
    if text.split('\r').skip(1).all(|rest| rest.starts_with('\n')) {
        return text;
    }
    Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text on one line, with each code that would steer a terminal spelt out, as in `\u001b`.
///
/// That is JSON's spelling, so a line of JSON keeps its meaning.
pub fn printable(text: impl ToString) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if is_code(c) {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// The C0 and C1 controls, the line and paragraph separators, and what sets the direction of text.
fn is_code(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
