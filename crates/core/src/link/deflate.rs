//! Raw deflate with a preset dictionary: text that both ends know, and that the stream may cite.

use miniz_oxide::{
    deflate::core::{
        CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
    },
    inflate::{
        TINFLStatus,
        core::{
            DecompressorOxide, decompress, inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
        },
    },
};

pub(super) fn pack(bytes: &[u8], dictionary: &[u8]) -> Vec<u8> {
    const BEST: i32 = 9;
    const RAW_STREAM: i32 = -15;
    let flags = create_comp_flags_from_zip_params(BEST, RAW_STREAM, 0);
    let mut compressor = Box::new(CompressorOxide::new(flags));
    let mut feed = |input: &[u8], flush: TDEFLFlush| {
        let mut packed = Vec::new();
        compress_to_output(&mut compressor, input, flush, |chunk| {
            packed.extend_from_slice(chunk);
            true
        });
        packed
    };
    // A sync flush ends the dictionary's output on a byte, and keeps it in the window.
    feed(dictionary, TDEFLFlush::Sync);
    feed(bytes, TDEFLFlush::Finish)
}

/// `None` if the stream is damaged, or unpacks to more than `limit` bytes.
pub(super) fn unpack(packed: &[u8], dictionary: &[u8], limit: usize) -> Option<Vec<u8>> {
    let start = dictionary.len();
    let mut window = vec![0; start + limit];
    window[..start].copy_from_slice(dictionary);
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let (status, _, written) =
        decompress(&mut DecompressorOxide::new(), packed, &mut window, start, flags);
    (status == TINFLStatus::Done).then(|| window[start..start + written].to_vec())
}
