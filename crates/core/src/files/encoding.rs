//! Names the encoding of a file that has no byte-order mark.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_5, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

/// `chardetng` names it, but for two kinds of file that it never names and that users do have.
pub(super) fn of(bytes: &[u8]) -> &'static Encoding {
    utf_16(bytes).or_else(|| utf_8(bytes)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A few letters fit many encodings, and most such files that reach us are Russian.
        let guess = detector.guess(Some(b"ru"), Utf8Detection::Deny);
        // Two letters of Windows-1251 can pass for this, which no editor saves.
        if guess == ISO_8859_5 { WINDOWS_1251 } else { guess }
    })
}

/// Text has no zero bytes, except the high halves of ASCII characters in UTF-16.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(512)];
    let zeros: Vec<usize> = (0..head.len()).filter(|&at| head[at] == 0).collect();
    (zeros.len() > head.len() / 32).then(|| [UTF_16BE, UTF_16LE][zeros[0] % 2])
}

/// UTF-8 stays UTF-8 while it has more whole letters beyond ASCII than damaged ones.
fn utf_8(bytes: &[u8]) -> Option<&'static Encoding> {
    let letters = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    let whole = letters.filter(|letter| !letter.is_ascii()).count();
    let damaged = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    (damaged == 0 || whole > damaged).then_some(UTF_8)
}
