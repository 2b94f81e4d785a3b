//! Bytes as letters and digits: eight bytes to eleven characters, the last block padded with zeros.

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const BLOCK_BYTES: usize = 8;
const BLOCK_DIGITS: usize = 11;

pub(super) fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.chunks(BLOCK_BYTES) {
        let mut block = [0; BLOCK_BYTES];
        block[..chunk.len()].copy_from_slice(chunk);
        let mut number = u64::from_le_bytes(block);
        for _ in 0..BLOCK_DIGITS {
            text.push(DIGITS[(number % 62) as usize].into());
            number /= 62;
        }
    }
    text
}

pub(super) fn decode(text: &str) -> Option<Vec<u8>> {
    let (blocks, []) = text.as_bytes().as_chunks::<BLOCK_DIGITS>() else {
        return None;
    };
    let mut bytes = Vec::new();
    for block in blocks {
        let number = block.iter().rev().try_fold(0u64, |number, digit| {
            let digit = DIGITS.iter().position(|known| known == digit)?;
            number.checked_mul(62)?.checked_add(digit as u64)
        })?;
        bytes.extend(number.to_le_bytes());
    }
    Some(bytes)
}
