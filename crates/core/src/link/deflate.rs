//! Raw deflate with a preset dictionary: text that both ends know, and that the stream may cite.

use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateFlush, Status, compress_bound};

const BEST_LEVEL: i32 = 9;
const HAS_HEADER: bool = false;
const WINDOW_BITS: u8 = 15;

pub(super) fn pack(bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    let mut deflate = Deflate::new(BEST_LEVEL, HAS_HEADER, WINDOW_BITS);
    let mut packed = vec![0; compress_bound(bytes.len())];
    let status = deflate
        .set_dictionary(dictionary)
        .and_then(|_| deflate.compress(bytes, &mut packed, DeflateFlush::Finish));
    assert!(status == Ok(Status::StreamEnd), "a fresh stream fits within its bound");
    packed.truncate(deflate.total_out() as usize);
    packed
}

/// `None` if the stream is damaged, or unpacks to more than `limit` bytes.
pub(super) fn unpack(packed: &[u8], dictionary: &[u8], limit: usize) -> Option<Vec<u8>> {
    let mut inflate = Inflate::new(HAS_HEADER, WINDOW_BITS);
    inflate.set_dictionary(dictionary).ok()?;
    let mut bytes = vec![0; limit];
    let status = inflate.decompress(packed, &mut bytes, InflateFlush::Finish).ok()?;
    bytes.truncate(inflate.total_out() as usize);
    (status == Status::StreamEnd).then_some(bytes)
}
